"""Whether two pictures of a map agree at a piece.

Vassal gives the bounds of each piece. Both pictures are blurred by a pixel, since two programs never smooth
an edge or a letter alike. A pixel differs if any colour does by more than a third of its range, and a piece
disagrees if more than 0.5% of the pixels in its bounds, with a margin for marks and labels, differ.
"""

from PIL import ImageChops, ImageFilter

MARGIN, BLUR, CONTRAST, SHARE = 10, 1, 85, 0.005


def disagreeing(ours, theirs, pieces):
    """The pieces at which two RGB images disagree."""
    return [piece for piece in pieces if _share(ours, theirs, *piece["box"]) > SHARE]


def _share(ours, theirs, x, y, width, height):
    box = x - MARGIN, y - MARGIN, x + width + MARGIN, y + height + MARGIN
    red, green, blue = ImageChops.difference(
        *(image.crop(box).filter(ImageFilter.BoxBlur(BLUR)) for image in (ours, theirs))
    ).split()
    counts = ImageChops.lighter(ImageChops.lighter(red, green), blue).histogram()
    return sum(counts[CONTRAST + 1 :]) / sum(counts)
