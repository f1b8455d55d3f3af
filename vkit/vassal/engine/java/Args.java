import VASSAL.build.GameModule;
import VASSAL.build.module.map.boardPicker.board.MapGrid;
import VASSAL.counters.GamePiece;
import java.awt.Point;
import java.util.List;
import java.util.Map;

/** The arguments of one command. */
record Args(Map<String, Object> values) {
  boolean has(String key) {
    return values.get(key) != null;
  }

  boolean flag(String key) {
    return Boolean.TRUE.equals(values.get(key));
  }

  String text(String key) {
    return (String) values.get(key);
  }

  int number(String key) {
    return ((Number) values.get(key)).intValue();
  }

  @SuppressWarnings("unchecked")
  <T> List<T> list(String key) {
    return has(key) ? (List<T>) values.get(key) : List.of();
  }

  Point point() {
    return new Point(number("x"), number("y"));
  }

  /** The point at "x" and "y" or, if "x" is a name, that of the location on a map. */
  Point point(VASSAL.build.module.Map map) {
    if (!(values.get("x") instanceof String name)) return point();
    for (var board : map.getBoards()) {
      try {
        Point local = board.getGrid() == null ? null : board.getGrid().getLocation(name);
        if (local == null) continue;
        Point at = board.globalCoordinates(new Point(local));
        at.translate(board.bounds().x, board.bounds().y);
        if (board.bounds().contains(at)) return at;
      } catch (MapGrid.BadCoords notHere) {
        // another board may have it
      }
    }
    throw new Driver.Refused("the map " + map.getMapName() + " has no location " + name);
  }

  GamePiece piece() {
    return piece(text("piece"));
  }

  static GamePiece piece(String id) {
    GamePiece piece = GameModule.getGameModule().getGameState().getPieceForId(id);
    if (piece == null) throw new Driver.Refused("no piece has the id " + id);
    return piece;
  }

  /** The map named by "map", or else the module's first. */
  VASSAL.build.module.Map map() {
    for (var map : VASSAL.build.module.Map.getMapList()) {
      if (!has("map") || text("map").equals(map.getMapName())) return map;
    }
    throw new Driver.Refused("no map is named " + text("map"));
  }
}
