import VASSAL.build.module.Map;
import VASSAL.build.module.map.HighlightLastMoved;
import VASSAL.configure.ColorConfigurer;
import VASSAL.counters.Deck;
import VASSAL.counters.GamePiece;
import VASSAL.counters.KeyBuffer;
import VASSAL.counters.Stack;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import javax.imageio.ImageIO;

/** Vassal's own painting of a map, for comparing with vkit's. */
public final class PictureCommands {
  /** The names of the maps that have a size, and pieces on them. */
  public static Object occupiedMaps(Args args) {
    return Map.getMapList().stream().filter(map -> !new Rectangle(map.mapSize()).isEmpty() && !shown(map).isEmpty()).map(Map::getMapName).toList();
  }

  /** Paints a whole map at full size, with nothing selected. Gives the name and bounds of each piece. */
  public static Object paintMap(Args args) throws Exception {
    Map map = args.map();
    if (map.getZoomer() != null) map.getZoomer().setZoomFactor(1.0);
    KeyBuffer.getBuffer().clear();
    for (var mark : map.getComponentsOf(HighlightLastMoved.class)) mark.setAttribute("enabled", false);
    Rectangle whole = new Rectangle(map.mapSize());
    BufferedImage image = new BufferedImage(whole.width, whole.height, BufferedImage.TYPE_INT_RGB);
    Graphics2D graphics = image.createGraphics();
    graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    graphics.setClip(whole);
    Color background = ColorConfigurer.stringToColor(map.getAttributeValueString("backgroundcolor"));
    graphics.setColor(background == null ? Color.WHITE : background);
    graphics.fill(whole);

    var view = map.getView();
    var window = view.getParent();
    if (window != null) window.remove(view); // trails are cut to what the window shows
    view.setBounds(whole);
    map.drawBoardsInRegion(graphics, whole, null); // with no observer, it waits for every tile
    map.drawDrawable(graphics, false);
    map.drawPiecesInRegion(graphics, whole);
    map.drawDrawable(graphics, true);
    if (window != null) window.add(view);
    ImageIO.write(image, "png", new File(args.text("path")));

    List<Object> pieces = new ArrayList<>();
    for (GamePiece piece : shown(map)) {
      Rectangle box = piece.getParent() instanceof Deck deck ? map.boundingBoxOf(deck) : map.selectionBoundsOf(piece);
      pieces.add(Json.object("name", piece.getName(), "box", List.of(box.x, box.y, box.width, box.height)));
    }
    return pieces;
  }

  /** Every piece of a map, but of a deck only the top one. */
  private static List<GamePiece> shown(Map map) {
    List<GamePiece> pieces = new ArrayList<>();
    for (GamePiece piece : map.getPieces()) {
      if (piece instanceof Deck deck) {
        if (deck.topPiece() != null) pieces.add(deck.topPiece());
      }
      else if (piece instanceof Stack stack) pieces.addAll(stack.asList());
      else pieces.add(piece);
    }
    return pieces;
  }
}
