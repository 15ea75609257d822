package io.propstore.regex;

import static java.util.Map.entry;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Rewrites the escapes that ECMAScript, and so JSON Schema, spells differently from RE2. Any other text stays as it is. */
public final class EcmaEscapes {
    /** The last two branches pass over quoted text and other escapes, so that no backslash is read twice. */
    private static final Pattern ESCAPE = Pattern.compile(
            String.join(
                    "|",
                    "\\\\u(?<high>[dD][89abAB]\\p{XDigit}{2})\\\\u(?<low>[dD][c-fC-F]\\p{XDigit}{2})",
                    "\\\\u(?<unit>\\p{XDigit}{4})",
                    "\\\\u\\{(?<point>\\p{XDigit}{1,8})}",
                    "\\\\c(?<control>[a-zA-Z])",
                    "\\\\(?<sign>[pP])\\{(?:General_Category=|gc=|(?<script>Script=|sc=))?(?<name>\\w{1,40})}",
                    "\\\\Q.*?(?:\\\\E|\\z)",
                    "\\\\."),
            Pattern.DOTALL);

    private static final int CONTROL_CODES = 32;

    /** The long names of Unicode's general categories. */
    private static final Map<String, String> CATEGORIES = Map.ofEntries(
            entry("Letter", "L"),
            entry("Uppercase_Letter", "Lu"),
            entry("Lowercase_Letter", "Ll"),
            entry("Titlecase_Letter", "Lt"),
            entry("Modifier_Letter", "Lm"),
            entry("Other_Letter", "Lo"),
            entry("Mark", "M"),
            entry("Combining_Mark", "M"),
            entry("Nonspacing_Mark", "Mn"),
            entry("Spacing_Mark", "Mc"),
            entry("Enclosing_Mark", "Me"),
            entry("Number", "N"),
            entry("Decimal_Number", "Nd"),
            entry("digit", "Nd"),
            entry("Letter_Number", "Nl"),
            entry("Other_Number", "No"),
            entry("Punctuation", "P"),
            entry("punct", "P"),
            entry("Connector_Punctuation", "Pc"),
            entry("Dash_Punctuation", "Pd"),
            entry("Open_Punctuation", "Ps"),
            entry("Close_Punctuation", "Pe"),
            entry("Initial_Punctuation", "Pi"),
            entry("Final_Punctuation", "Pf"),
            entry("Other_Punctuation", "Po"),
            entry("Symbol", "S"),
            entry("Math_Symbol", "Sm"),
            entry("Currency_Symbol", "Sc"),
            entry("Modifier_Symbol", "Sk"),
            entry("Other_Symbol", "So"),
            entry("Separator", "Z"),
            entry("Space_Separator", "Zs"),
            entry("Line_Separator", "Zl"),
            entry("Paragraph_Separator", "Zp"),
            entry("Other", "C"),
            entry("Control", "Cc"),
            entry("cntrl", "Cc"),
            entry("Format", "Cf"),
            entry("Surrogate", "Cs"),
            entry("Private_Use", "Co"));

    private EcmaEscapes() {}

    public static String toRe2(String regex) {
        return ESCAPE.matcher(regex).replaceAll(escape -> Matcher.quoteReplacement(rewritten(escape)));
    }

    private static String rewritten(MatchResult escape) {
        if (escape.group("high") != null) {
            return character(Character.toCodePoint((char) Integer.parseInt(escape.group("high"), 16), (char)
                    Integer.parseInt(escape.group("low"), 16)));
        }
        if (escape.group("control") != null) {
            return character(escape.group("control").charAt(0) % CONTROL_CODES);
        }
        String name = escape.group("name");
        if (name != null) {
            String known = escape.group("script") == null ? CATEGORIES.getOrDefault(name, name) : script(name);
            return "\\" + escape.group("sign") + "{" + known + "}";
        }
        String number = escape.group("unit") == null ? escape.group("point") : escape.group("unit");
        return number == null ? escape.group() : "\\x{" + number + "}";
    }

    private static String character(int codePoint) {
        return "\\x{" + Integer.toHexString(codePoint) + "}";
    }

    /** RE2 knows a script by its long name, as in {@code Old_Italic}, and not by its code of four letters. */
    private static String script(String name) {
        try {
            String constant = Character.UnicodeScript.forName(name).name();
            return Ascii.equalsIgnoreCase(constant, name)
                    ? name
                    : Splitter.on('_')
                            .splitToStream(constant)
                            .map(word -> word.charAt(0) + Ascii.toLowerCase(word.substring(1)))
                            .collect(Collectors.joining("_"));
        } catch (IllegalArgumentException _) {
            // RE2 refuses it and names the escape.
            return "Script=" + name;
        }
    }
}
