"""Location names and snapping, as the engine works them out, for hex, square, zone and region grids."""

from vkit.vassal.grids.maps import OFF_BOARD, BoardGeometry, LaidBoard, MapGeometry, Surface, geometry_of
from vkit.vassal.grids.sizes import image_size

__all__ = ["OFF_BOARD", "BoardGeometry", "LaidBoard", "MapGeometry", "Surface", "geometry_of", "image_size"]
