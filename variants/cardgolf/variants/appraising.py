"""The hooks by which the built-in games offer their experts, which are loaded at first need."""

from collections.abc import Mapping

from cardgolf.engine import Sight, hookimpl


@hookimpl
def appraise(sight: Sight) -> Mapping[str, float] | None:
    from cardgolf.variants import experts

    return experts.appraise(sight)


@hookimpl
def appraise_roughly(sight: Sight) -> Mapping[str, float] | None:
    from cardgolf.variants import experts

    return experts.appraise(sight, inherited=True)


@hookimpl
def spread(sight: Sight) -> Mapping[str, float] | None:
    from cardgolf.variants import experts

    return experts.spread(sight)
