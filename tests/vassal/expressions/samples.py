"""Expressions whose values the real engine records in `engine.json`, and a maker of random ones."""

from pathlib import Path

RECORDED = Path(__file__).with_name("engine.json")

PROPERTIES = {
    "N": "7", "Neg": "-3", "Zeros": "007", "Half": "2.5", "Tenth": "0.1", "Huge": "12345678901",
    "Yes": "true", "No": "false", "Empty": "", "Word": "Tank", "Pad": " a b ", "Two words": "4",
    "Dash": "1-2", "Größe": "Ärger",
}  # fmt: skip

FORMATS = [
    "plain", " padded ", "007", "+5", "$Word$", " $Word$ ($N$) ", "$Missing$!", "$Empty$|", "$Two words$",
    "US$5", "$Word", "a$$b", "$N$$N$", r"\$N\$", "'a'$N$", "$Zeros$", "{}", "{ }",
    "{-08}", r'{"C:\games"}', "{N} and more",
]  # fmt: skip

_CODE = r"""
N ¦ Zeros ¦ Half ¦ Huge ¦ Missing ¦ Dash ¦ Größe ¦ $N$ + 1 ¦ N; ¦ 017 + 0x1F ¦ N + Half ¦ Tenth * 3
Tenth * 3.0 ¦ N / 2 ¦ Neg / 2 ¦ Neg % 2 ¦ N / 2.0 ¦ 2147483647 + N ¦ 2147483647L + N ¦ 1 + 2 * 3 - 4
10 - 2 - 3 ¦ -N * -2 ¦ N << 2 ¦ Neg >>> 28 ¦ N & 3 | 8 ¦ (~N) ¦ (int) (N * 1.5) ¦ (float) N / 2 ¦ 'a' + 1
"x" + 'a' ¦ "a\tb\"c" + N ¦ "" + N + 1 ¦ "a" + N + 1 ¦ N + 1 + "a" ¦ Missing + 1 ¦ Missing == 0
Missing == "" ¦ Missing < 1 ¦ N * Empty ¦ N == "7" ¦ Zeros == "007" ¦ N < "10" ¦ N < 10 ¦ Word > N
Half == "2.5" ¦ Half + "" ¦ Huge + 1 ¦ Yes == "true" ¦ Yes + N ¦ Yes == 1 ¦ !No && Yes ¦ No && Word
Yes || Word ¦ Yes @and N @gt 2 ¦ No || Yes && No ¦ N > 1 == Yes ¦ N > 5 ? "big" : "small"
No ? 1 : No ? 2 : 3 ¦ Yes ? No ? 1 : 2 : 3 ¦ (Yes ? 1 : 2) + 1 ¦ If(Yes, N, 0) + 1
If(No, "a", If(Yes, "b", "c")) ¦ If(Yes, 0, 1) == "" ¦ If(Yes, 1, 2) == 1 ¦ "" + If(Yes, 1, 2) + 1
GetProperty("Two words") + 1 ¦ GetProperty("Ha" + "lf") + 1 ¦ GetProperty("Yes") ? 1 : 2
GetString("Zeros") + 1 ¦ GetProperty("Missing") == "" ¦ GetLocalizedProperty("Word") ¦ Word =~ "T.*|x"
Word !~ "an" ¦ N =~ "[0-9]+" ¦ "a" + Word =~ "aT\\w{3}" && Yes ¦ Word.length() ¦ N.length() + N
Zeros.substring(1) ¦ Word.substring(1, 3) ¦ Word.toUpperCase().charAt(1) ¦ Größe.toLowerCase()
Pad.trim() + "|" ¦ Word.contains("an") ¦ Word.indexOf("k") ¦ Word.startsWith("T") && Word.endsWith("k")
Word.equals("Tank") ¦ N.equals(7) ¦ Word.equalsIgnoreCase("TANK") ¦ Missing.isEmpty()
Word.replace("a", "$1") ¦ Pad.replaceAll("\\s+", "_") ¦ Pad.replaceFirst("[ab]", "") ¦ Word.matches("T..k")
Word.compareTo("Tb") ¦ "ab".repeat(N) ¦ String.valueOf(N) + 1 ¦ Integer.parseInt("08") + 1 ¦ Math.max(N, 9)
Math.min(N, Half) ¦ Math.abs(Neg) ¦ Math.round(Half) ¦ Math.round(-2.5) ¦ Math.floor(Half)
Math.ceil(N / 2.0) ¦ Math.pow(2, N) ¦ Math.sqrt(N)
"""
KNOWN = [*FORMATS, *(f"{{{code.strip()}}}" for line in _CODE.split("\n") if line for code in line.split("¦"))]

ERRORS = [
    "{N / 0}", "{Word - 1}", "{Word ? 1 : 2}", "{Missing ? 1 : 2}", "{!Word}", "{Yes && Missing}", "{N +}",
    "{If(Yes, 1, 2) == If(Yes, 1, 2)}", "{Word.substring(9)}", "{Word.charAt(0)}", "{Integer.toString(N)}",
    "{Integer.parseInt(N)}", "{~N}", "{Word == null}", "{Nothing(1)}", '{String.format("%d", N)}',
]  # fmt: skip

_LEAVES = [
    *(name for name in PROPERTIES if " " not in name),
    *"Missing 0 1 2 3 10 -4 0.5 1.5f 9L true false 'a'".split(),  # noqa: SIM905
    *'"" "7" "a" "an" "true" "T.*" "[a-z]" "%d" "N"'.split(),  # noqa: SIM905
]
_SHAPES = [
    *(f"# {sign} #" for sign in "+ + + - * / % == == != < <= > >= && || =~ !~ & | ^ << >> >>>".split()),  # noqa: SIM905
    *"(#) (#) -# !# ~# (int)# (long)# (float)# (double)# #?#:# #==#?#:# If(#<#,#,#) If(Yes,#,#)".split(),  # noqa: SIM905
    *(
        f"{name}(#)"
        for name in ("GetProperty", "GetString", "Integer.parseInt", "Integer.valueOf", "String.valueOf")
    ),
    *(f"Math.{name}(#)" for name in ("abs", "round", "floor", "ceil", "sqrt", "signum")),
    *(f"Math.{name}(#,#)" for name in ("min", "max", "pow")),
    *(f"#.{name}()" for name in ("length", "trim", "toString", "isEmpty", "isBlank", "strip", "toUpperCase")),
    *(
        f"#.{name}(#)"
        for name in ("equals", "contains", "indexOf", "lastIndexOf", "substring", "charAt", "concat")
    ),
    *(f"#.{name}(#)" for name in ("matches", "compareTo", "startsWith", "repeat")),
    *(f"#.{name}(#,#)" for name in ("replace", "replaceAll", "substring", "indexOf")),
]


def random_code(rng, depth=3):
    if depth == 0 or rng.random() < 0.25:
        return rng.choice(_LEAVES)
    first, *rest = rng.choice(_SHAPES).split("#")
    return first + "".join(random_code(rng, rng.randrange(depth)) + text for text in rest)
