"""Whether two pictures of a map agree at a piece.

Vassal gives the bounds of each piece, to which a margin is added for marks and labels. Both pictures are
blurred by a pixel, since two programs never smooth an edge or a letter alike. A pixel differs if any colour
does by more than a third of its range. A piece disagrees:

- if more than 0.5% of its pixels differ;
- if more than 12% do in any square of 25 pixels, so that a large card cannot hide a wrong mark (Java's
  hinting of bold letters makes up to 8% differ);
- or if the mean colours of any such square are an eighth of the range apart, as pale art's may be.
"""

from functools import reduce

from PIL import ImageChops, ImageFilter, ImageOps

MARGIN, BLUR, CONTRAST, SHARE = 10, 1, 85, 0.005
SQUARE, SHARE_OF_SQUARE, TINT = ImageFilter.BoxBlur(12), 0.12, 32


def disagreeing(ours, theirs, pieces):
    """The pieces at which two RGB images disagree."""
    return [piece for piece in pieces if _differ(ours, theirs, *piece["box"])]


def _differ(ours, theirs, x, y, width, height):
    parts = [
        it.crop((x - MARGIN, y - MARGIN, x + width + MARGIN, y + height + MARGIN)) for it in (ours, theirs)
    ]
    differing = _difference(parts, ImageFilter.BoxBlur(BLUR)).point(lambda value: 255 * (value > CONTRAST))
    return (
        differing.histogram()[255] > SHARE * differing.width * differing.height
        or _worst(differing.filter(SQUARE)) > 255 * SHARE_OF_SQUARE
        or _worst(_difference(parts, SQUARE)) > TINT
    )


def _difference(images, blur):
    return reduce(ImageChops.lighter, ImageChops.difference(*(it.filter(blur) for it in images)).split())


def _worst(means):
    """Of the squares that lie inside. Beyond the edge, a blur only repeats the last pixels."""
    return ImageOps.crop(means, min(SQUARE.radius, (min(means.size) - 1) // 2)).getextrema()[1]
