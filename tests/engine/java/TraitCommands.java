import VASSAL.build.module.BasicCommandEncoder;
import VASSAL.command.AddPiece;
import VASSAL.counters.BasicPiece;
import VASSAL.counters.Decorator;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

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

  /** The start of the type of each trait that Vassal can read. */
  public static Object traitIds(Args args) throws Exception {
    var factories = Driver.field(BasicCommandEncoder.class, "decoratorFactories");
    return new ArrayList<>(new TreeSet<>(((Map<?, ?>) factories.get(new BasicCommandEncoder())).keySet()));
  }

  /** Each `+/id/type/state` definition as Vassal writes it after building the piece. */
  public static Object reencode(Args args) {
    List<String> results = new ArrayList<>();
    for (String definition : args.<String>list("definitions")) {
      AddPiece command = (AddPiece) Driver.module().decode(definition);
      command.getTarget().setState(command.getState());
      results.add(Driver.module().encode(new AddPiece(command.getTarget())));
    }
    return results;
  }
}
