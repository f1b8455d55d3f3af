import VASSAL.build.AbstractBuildable;
import VASSAL.build.Buildable;
import VASSAL.build.Builder;
import VASSAL.build.Configurable;
import VASSAL.build.module.GameRefresher;
import VASSAL.script.ExpressionInterpreter;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.w3c.dom.Document;

/** What Vassal makes of a module's components and expressions. */
public class ComponentCommands {
  /** The build file that Vassal's editor would save. */
  public static Object buildFile(Args args) {
    return Driver.module().buildString();
  }

  /** The XML of a new component of each class. */
  public static Object newComponents(Args args) throws Exception {
    List<String> made = new ArrayList<>();
    for (String name : args.<String>list("classes")) {
      Buildable component = (Buildable) Class.forName(name).getConstructor().newInstance();
      Document document = Builder.createNewDocument();
      document.appendChild(component.getBuildElement(document));
      made.add(Builder.toString(document));
    }
    return made;
  }

  /** `parent child` for each class that the editor offers to add to a component of the module. */
  public static Object offeredComponents(Args args) {
    Set<String> offers = new TreeSet<>();
    collectOffers(Driver.module(), offers);
    return new ArrayList<>(offers);
  }

  private static void collectOffers(Buildable parent, Set<String> offers) {
    if (parent instanceof Configurable configurable) {
      for (Class<?> child : configurable.getAllowableConfigureComponents()) {
        offers.add(parent.getClass().getName() + " " + child.getName());
      }
    }
    if (parent instanceof AbstractBuildable holder) {
      for (Buildable child : holder.getBuildables()) collectOffers(child, offers);
    }
  }

  /** Whether BeanShell accepts each expression. None is evaluated. */
  public static Object parses(Args args) {
    List<Boolean> verdicts = new ArrayList<>();
    for (String code : args.<String>list("expressions")) {
      try {
        new ExpressionInterpreter("{" + code + "}");
        verdicts.add(true);
      } catch (Exception | Error refused) {
        verdicts.add(false);
      }
    }
    return verdicts;
  }

  /** Tools, Refresh Counters. */
  public static Object refresh(Args args) {
    new GameRefresher(Driver.module()).execute(Set.of(), null);
    return null;
  }
}
