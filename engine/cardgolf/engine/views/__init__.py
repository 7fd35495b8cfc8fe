"""What a seat is shown: views, steps, offers, narration, logs and replays."""
