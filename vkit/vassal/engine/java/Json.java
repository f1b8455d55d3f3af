import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** Just enough JSON for the driver's lines: Vassal ships no JSON library. Numbers are integers. */
final class Json {
  private final String text;
  private int at;

  private Json(String text) {
    this.text = text;
  }

  static Object read(String text) {
    return new Json(text).value();
  }

  /** A map from alternating keys and values. */
  static Map<String, Object> object(Object... pairs) {
    Map<String, Object> map = new LinkedHashMap<>();
    for (int i = 0; i < pairs.length; i += 2) map.put((String) pairs[i], pairs[i + 1]);
    return map;
  }

  static String write(Object value) {
    if (value == null || value instanceof Number || value instanceof Boolean) return String.valueOf(value);
    if (value instanceof Map<?, ?> map) {
      StringJoiner out = new StringJoiner(",", "{", "}");
      map.forEach((key, item) -> out.add(write(String.valueOf(key)) + ":" + write(item)));
      return out.toString();
    }
    if (value instanceof Iterable<?> items) {
      StringJoiner out = new StringJoiner(",", "[", "]");
      items.forEach(item -> out.add(write(item)));
      return out.toString();
    }
    StringBuilder out = new StringBuilder("\"");
    for (char c : value.toString().toCharArray()) {
      if (c >= ' ' && c <= '~' && c != '"' && c != '\\') out.append(c);
      else out.append("\\u").append(Integer.toHexString(0x10000 | c), 1, 5);
    }
    return out.append('"').toString();
  }

  private boolean take(String token) {
    if (!text.startsWith(token, at)) return false;
    at += token.length();
    return true;
  }

  private Object value() {
    if (take("null")) return null;
    if (take("true")) return true;
    if (take("false")) return false;
    if (take("\"")) return string();
    if (take("[")) {
      List<Object> list = new ArrayList<>();
      for (; !take("]"); take(",")) list.add(value());
      return list;
    }
    if (take("{")) {
      Map<String, Object> map = new LinkedHashMap<>();
      for (; !take("}"); take(",")) {
        String key = (String) value();
        take(":");
        map.put(key, value());
      }
      return map;
    }
    int start = at;
    while (",]}".indexOf(text.charAt(at)) < 0) at++;
    return Long.parseLong(text.substring(start, at));
  }

  private String string() {
    StringBuilder out = new StringBuilder();
    while (!take("\"")) {
      if (take("\\u")) out.append((char) Integer.parseInt(text.substring(at, at += 4), 16));
      else if (take("\\")) out.append("\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(text.charAt(at++))));
      else out.append(text.charAt(at++));
    }
    return out.toString();
  }
}
