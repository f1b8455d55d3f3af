import VASSAL.build.module.GameRefresher;
import VASSAL.counters.Decorator;
import VASSAL.counters.GamePiece;
import VASSAL.counters.Stack;
import java.util.HashSet;
import java.util.List;

/** The game's state as a whole. */
public final class StateCommands {
  private static List<GamePiece> pieces() {
    return Driver.module().getGameState().getAllPieces().stream().filter(p -> !(p instanceof Stack)).toList();
  }

  /** For each piece, the ids of all in its stack or deck, from the bottom. */
  public static Object piles(Args args) {
    var piles = Json.object();
    for (GamePiece piece : pieces()) {
      Stack pile = piece.getParent();
      piles.put(piece.getId(), pile == null ? null : pile.asList().stream().map(GamePiece::getId).toList());
    }
    return piles;
  }

  /** Each piece's name while it is neither masked nor invisible. */
  public static Object names(Args args) {
    var names = Json.object();
    for (GamePiece piece : pieces()) {
      var states = new java.util.LinkedHashMap<Decorator, String>();
      for (GamePiece p = piece; p instanceof Decorator trait; p = trait.getInner()) {
        if (trait.myGetType().matches("(?s)(obs|hide);.*")) states.put(trait, trait.myGetState());
      }
      states.keySet().forEach(trait -> trait.mySetState("null"));
      names.put(piece.getId(), piece.getName());
      states.forEach(Decorator::mySetState);
    }
    return names;
  }

  /** Refresh Counters, with the options of these names. */
  public static void refresh(Args args) {
    new GameRefresher(Driver.module()).execute(new HashSet<>(args.<String>list("options")), null);
  }
}
