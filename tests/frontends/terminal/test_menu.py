from screens import piloted, seated

from cardgolf.frontends.club import settings


@piloted
async def test_one_key_starts_the_preferred_game(host):
    async with seated(host, None) as person:
        await person.press("enter")
        await person.sees("Four-card Golf · Round 1 of 9")
        assert person.app.game.names == ("Player", "bot:medium")


@piloted
async def test_the_game_the_opponents_and_the_house_rules_are_chosen(host):
    async with seated(host, None) as person:
        for entry in "Game", "Six-card", "House rules", "Use the classic", "Rounds":
            await person.choose(entry)
        await person.type("0")
        await person.sees("rounds must be")
        await person.type("3")
        for entry in "Card values", "Points for a king":
            await person.choose(entry)
        await person.type("-1")
        for entry in "Done", "Done", "Opponents", "Medium bot", "Easy bot", "Add", "A friend":
            await person.choose(entry)
        await person.type("Bo")
        for entry in "Done", "Play":
            await person.choose(entry)
        await person.sees("Six-card Golf · Round 1 of 3")
        view = host.view(person.app.game, None)
    assert [player.name for player in view.players] == ["Player", "bot:easy", "Bo"]
    assert view.options["king"] == -1
    assert (view.options["two"], settings.load(host.store).game) == (-2, "golf6")


@piloted
async def test_a_setting_is_checked_and_kept(host):
    async with seated(host, None) as person:
        await person.choose("Settings")
        await person.choose("Your name")
        await person.type(" ")
        await person.sees("A name has 1 to 40 characters")
        await person.type("Ann")
        await person.choose("Done")
        await person.sees("Ann, English")
    assert settings.load(host.store).name == "Ann"


@piloted
async def test_a_game_left_for_the_menu_is_resumed_from_it(host):
    game = host.start("golf6", ["Ann", "bot:thumb"])
    async with seated(host, game) as ann:
        await ann.play("flip 2")
        await ann.press("m")
        await ann.choose("Resume")
        await ann.choose(game.time[:4])
        await ann.sees("Six-card Golf · Round 1")
        assert (await ann.turn()).moves == tuple(f"flip {slot}" for slot in (1, 3, 4, 5, 6))


@piloted
async def test_a_finished_game_leads_to_another_by_the_same_rules(host):
    game = host.start("golf4", ["Ann", "bot:thumb"], {"rounds": 4})
    async with seated(host, game) as ann:
        await ann.press("x")
        await ann.choose("Resign")
        await ann.sees("Your receipt")
        await ann.press("a")
        await ann.until(lambda: ann.app.game.id != game.id)
        await ann.sees("Round 1 of 4")
        assert ann.app.game.names == game.names


@piloted
async def test_a_game_that_cannot_start_says_why(host):
    settings.change(host.store, host.plugins, "game", "golf6")
    async with seated(host, None) as person:
        person.app.menu.rivals = ["bot:easy"] * 5
        await person.choose("Play")
        await person.sees("is for 2 to 4 players with these options")


@piloted
async def test_the_chosen_language_reaches_the_menu_the_table_the_keys_and_refusals(host):
    async with seated(host, None) as person:
        for entry in "Settings", "Language", "Français", "Votre nom":
            await person.choose(entry)
        await person.type(" ")
        await person.sees("1 à 40")
        await person.press("escape")
        for entry in "Terminé", "Jouer":
            await person.choose(entry)
        await person.sees("Manche 1 sur 9")
        await person.sees("Quitter")
        assert "pioche" in person.screen and "stock" not in person.screen


@piloted
async def test_play_seats_as_many_as_the_saved_house_rules_need(host):
    settings.change(host.store, host.plugins, "golf4.teams", "3")
    async with seated(host, None) as person:
        await person.press("enter")
        await person.sees("Four-card Golf · Round 1 of 9")
        assert len(person.app.game.names) == 3


@piloted
async def test_a_game_that_visitors_began_is_not_offered_to_resume(host):
    game = host.start("golf4", ["Kim", None])
    host.store.append(f"seats:{game.id}", 0, [("invited", {"invite": "0"})])
    async with seated(host, None) as person:
        await person.choose("Resume")
        await person.sees("There are none.")
