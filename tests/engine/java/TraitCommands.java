import VASSAL.counters.BasicPiece;
import VASSAL.counters.Decorator;
import java.util.ArrayList;
import java.util.List;

/** What Vassal's editor would make. */
public class TraitCommands {
  /** The type of a new trait of each class in VASSAL.counters. */
  public static Object newTraits(Args args) throws Exception {
    List<String> types = new ArrayList<>();
    for (String name : args.<String>list("classes")) {
      Decorator trait = (Decorator) Class.forName("VASSAL.counters." + name).getConstructor().newInstance();
      trait.setInner(new BasicPiece());
      types.add(trait.myGetType());
    }
    return types;
  }
}
