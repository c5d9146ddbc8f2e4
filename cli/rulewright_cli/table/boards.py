"""Draws a board from its shape."""

from rulewright_cli.playing.scene import Scene


def plain_picture(scene: Scene, at: int, width: int) -> list[str]:
    return []
