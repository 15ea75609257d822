package io.propstore.expression;

import static io.propstore.expression.Evaluation.assertRefused;
import static io.propstore.expression.Evaluation.evaluate;
import static org.assertj.core.api.Assertions.assertThat;

import io.propstore.json.Json;
import io.propstore.problem.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LanguageTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            0.1 + 0.2                                   => 0.3
            2147483647 + 1                              => 2147483648
            9223372036854775807L * 2                    => 18446744073709551614
            body.big + 100000000000000000000000000001   => 223456789012345678901234567891
            0.12345678901234567890123 + 12345678901.5   => 12345678901.62345678901234567890123
            '12345678901' + 0x10                        => "1234567890116"
            body.price * 3                              => 59.70
            {7 / 2, 7 / 2.0, -7 % 3, 100 / 0.1, 1e3}    => [3,3.5,-1,1000,1000]
            1 / 3.0                                     => 0.33333333333333333333333333333333333
            {2 ^ 70, 2 ^ -2, 9 ^ 0.5, -(1 - 3)}         => [1180591620717411303424,0.25,3.0,2]
            {20 == 20.0, 20 == '20', {a: {1}} == {a: {1.0}}, null == body.missing} => [true,false,true,true]
            {1 < 2, 'b' ge 'a', 3 between {1, 3}, body.huge > 1} => [true,true,true,true]
            {body.items.?[v < 2].![n], body.items.?[!(v < 2)].![n], body.items.$[v between {0, 9}].n} => [["tea"],["milk"],"milk"]
            {body.items.?[v < 2 or n == 'salt'].![n], body.items.?[!(v < 2 and n == 'tea')].![n]} => [["tea","salt"],["milk","salt"]]
            {body.none != null and body.none < 1, (body.none ?: 0) < 1} => [false,true]
            {0.00000001 * 3, {a: 3e-8}, @json.load('[3E-8]'), 0.00000000 * 1, body.huge} => [0.00000003,{"a":0.00000003},[0.00000003],0.00000000,1E+999999999]
            {@date.timestamp('2026-03-10T10:00:00+01'), @date.timestamp('2026-03-10T10:00:00+0100')} => [1773133200000,1773133200000]
            {@date.timestamp('2026-03-10 14:30:00 +0530'), @date.timestamp('20260310T100000.5+01')} => [1773133200000,1773133200500]
            {@date.format('20260310', 'd MMM'), @date.format('1773133200000', 'd MMM'), @date.format('20260310T0900Z', 'HH')} => ["10 Mar","10 Mar","09"]
            {@date.format('2026-12-28T12:00:00Z', 'YYYY-ww'), @date.format('2027-01-03', 'YYYY-ww-e')} => ["2026-53","2026-53-7"]
            {@date.format('2027-01-01', 'yyyy-''W''ww'), @date.format('2027-01-01', 'YYYY-MM-dd ''Y''')} => ["2026-W53","2027-01-01 Y"]
            {@date.format('2027-01-01', 'YYYY'), @date.format('2027-09-01', 'EEE MMM h a')} => ["2026","Wed Sep 12 AM"]
            {true or 1 / 0, false && 1 / 0, !false, not 'TRUE'} => [true,false,true,false]
            {body.none ?: 1, '' ?: 2, 0 ?: 3, 1 > 2 ? 'a' : 'b'} => [1,2,0,"b"]
            {body.none?.x, body.none?.size(), body.none?.![x], body.none?.?[x], body.none?.[0]} => [null,null,null,null,null]
            {body['first name'], body[vars.key], body[name], body.tags[1], body.name[0]} => ["A","Ada","Ada","b","A"]
            {'n=' + 1 + null + {1}, 'ab' * 2, 'it''s', "}"} => ["n=1null[1]","abab","it's","}"]
            body.code                                   => "${1 + 1}"
            {{}, {:}, {'a b': 1, c: -2, 3: vars.least}} => [[],{},{"a b":1,"c":-2,"3":2}]
            body.items.?[v >= vars.least].![n]          => ["milk"]
            body.items.?[vars.least == 0]               => []
            body.items.![#this.vars?.least]             => [null,null,0]
            {body.items.^[v > 0].n, body.items.$[v > 0].n, body.items.^[false]} => ["tea","milk",null]
            body.items?.?[v == 1].![n]                  => ["tea"]
            {body.items?.^[v > 0].n, body.items?.$[v > 0].n} => ["tea","milk"]
            {{body: 1}}.![{body, #root.body.name}]      => [[1,"Ada"]]
            {a: 1, b: 2}.?[value > 1]                   => {"b":2}
            {a: 1, b: 2}.![key + value]                 => ["a1","b2"]
            {'ab', 'c'}.?[startsWith('a')].![length()]  => [2]
            {{1, 2}, {3}}.![[0]]                        => [1,3]
            body.items.![n.toUpperCase()]               => ["TEA","MILK","SALT"]
            {body.name matches 'A.a', body.name matches 'd', body.none matches '.*'} => [true,false,false]
            {body.tags.size, body.name.length, body.tags.empty} => [3,3,false]
            {'Ada'.contains('d'), 'Ada'.endsWith('A'), 'Ada'.equalsIgnoreCase('ADA'), ' '.isBlank()} => [true,false,true,true]
            {'abab'.indexOf('b'), 'abab'.indexOf('b', 2), 'abab'.lastIndexOf('a'), 'a'.compareTo('b')} => [1,3,2,-1]
            {('x' + 'ab' * 30).indexOf('ab' * 20), ('ab' * 30).lastIndexOf('ab' * 20)} => [1,20]
            {'Ada'.substring(1), 'Ada'.substring(0, 1), ' a '.trim(), 'a'.concat(1), 1.50.toString()} => ["da","A","a","a1","1.50"]
            {'a.b.'.replace('.', '$1'), 'a1b2'.replaceAll('(\\d)', '<$1\\$>'), 'aa'.replaceFirst('a', 'b')} => ["a$1b$1","a<1$>b<2$>","ba"]
            {body.tags.contains('b'), body.tags.containsAll({'a', 'c'}), body.tags.lastIndexOf('a'), body.tags.subList(1, 2)} => [true,false,2,["b"]]
            {vars.keySet(), vars.values(), vars.getOrDefault('x', 1), vars.containsKey('key'), {a: 1}.entrySet()} => [["least","key"],[2,"name"],1,true,[{"key":"a","value":1}]]
            @json.load('{"a": 1.10}').a                 => 1.10
            @json.stringify({a: {1, 'b'}})              => "{\\"a\\":[1,\\"b\\"]}"
            {@list.add(body.tags, 1, 2), body.tags, @list.add(null, 1)} => [["a","b","a",1,2],["a","b","a"],[1]]
            {@list.size(null), @list.first({}), @list.last({1, 2}), @list.join({1, 'a'}, ', ')} => [0,null,2,"1, a"]
            {@calc.sum({0.1, 0.2}), @calc.sum(1, 2), @calc.sum({}), @calc.avg({1, 2}), @calc.avg({})} => [0.3,3,0,1.5,null]
            {@calc.min(2, 1.5), @calc.max({2, 10}), @calc.round(2.5), @calc.round(1.005, 2)} => [1.5,10,3,1.01]
            @hash.sha256('abc')                         => "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
            {@convert.toBase64('ü'), @convert.fromBase64('w7w='), @convert.toNumber(' 1.50 ')} => ["w7w=","ü",1.50]
            {@user.username(), @instance.namespace(), @text.uuid().length()} => ["ada","main",36]
            {@date.timestamp('1970-01-02'), @date.timestamp('1970-01-01T01:00:01+01:00')} => [86400000,1000]
            {@date.format(0, 'd MMM yyyy HH:mm', 'Europe/Oslo'), @date.format('2030-01-31 12:30', 'HH')} => ["1 Jan 1970 01:00","12"]
            {@date.beginOfDay(-1) < @date.now(), @date.now() < @date.beginOfDay(2), @date.beginOfDay().substring(10)} => [true,true,"T00:00:00.000Z"]
            """)
    void anExpressionHasItsValue(String expression, String json) {
        assertThat(Json.write(evaluate(expression))).isEqualTo(json);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            T(java.lang.Math).abs(-1)       => Type references
            new java.lang.StringBuilder()   => constructors
            body instanceof T(String)       => not allowed
            'a'.getClass()                  => no method 'getClass'
            body.toUppercase()              => Did you mean 'toUpperCase'?
            body.substring()                => substring(from, to?) cannot be called with 0 arguments
            @date.nwo()                     => Did you mean '@date.now'?
            @hash.sha256()                  => @hash.sha256(value) cannot
            @environment                    => A helper is called
            &factory                        => A helper is called
            vars.x = 1                      => var.set
            vars.x++                        => changes nothing
            1 + #x                          => vars.<name>
            1 + #f(1)                       => vars.<name>
            1 +                             => not valid
            a b                             => at 'b'
            a ; b                           => not valid
            ` `                             => empty
            body matches '(?=a)'            => no lookaround
            body matches '((a{999}){999}){999}' => too large
            1e999999999                     => too large
            """)
    void aMistakeIsNamedWhenItIsParsed(String expression, String naming) {
        assertRefused(() -> Template.parse("${" + expression + "}"), ErrorCode.INVALID_PIPELINE, naming);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            bdy                         => Did you mean 'body'?
            getClass()                  => no function 'getClass'
            body()                      => not a function
            body.name.class             => Cannot read the field 'class'
            body.none.x                 => ?.x
            body.items.n                => .![n]
            body.tags[3]                => out of range
            body.tags.toUpperCase()     => of a list
            body.name.substring(2, 1)   => out of range
            body.name.repeat(1.5)       => whole number
            body.missing + 1            => Cannot calculate with null
            '5' * 2                     => @convert.toNumber
            '1,50' * 2                  => @convert.toNumber
            {a: 1}.keySet()[0] * 2      => .repeat(count)
            '5' > 2                     => Cannot compare
            body.totl < 1000            => 'body.totl < 1000' failed. Cannot order null and the number 1000
            1 >= body.none or true      => Cannot order the number 1 and null
            0 between {1, body.none}    => Cannot order
            body.items.![v < 2]         => Cannot order
            body.items.?[n < 2]         => Cannot compare
            @date.timestamp('1773133200') => a date such as
            @date.timestamp('202603101200') => a date such as
            @date.timestamp('20261310') => a date such as
            @date.format(0, 'YYYY-MM-DD') => day of the year
            1 / 0                       => Division by zero
            body.huge + 1               => too large
            (-8) ^ 0.5                  => not a finite real number
            1 ? 2 : 3                   => true or false
            [1]                         => A list is written
            'a'.matches('(')            => is not valid
            'a'.replaceAll('a', '$1')   => no group 1
            @json.load('{')             => not well-formed
            @convert.fromBase64('/w==') => UTF-8
            @date.timestamp('2030-02-30') => a date such as
            @date.format(0, 'jj')       => a pattern such as
            @date.beginOfDay(0, 'Mars') => a time zone
            """)
    void aFailureNamesItsCause(String expression, String naming) {
        assertRefused(() -> evaluate(expression), ErrorCode.PIPELINE_FAILED, naming);
    }

    @Test
    void aFieldIsReadWithoutACopy() {
        assertThat(evaluate("body.items[0]"))
                .isSameAs(Evaluation.BODY.get("items").get(0));
    }

    @Test
    void aRecordsFieldsAreInScopeAndAMissingOneIsNull() {
        Scope scope = Evaluation.scope().withFields(Json.parse("{\"first\": \"a\"}"));
        assertThat(Json.write(Template.parse("${{first, last, vars.least}}").evaluate(scope)))
                .isEqualTo("[\"a\",null,2]");
    }

    @Test
    void theManualListsExactlyTheFunctionsThatThereAre() throws IOException {
        String manual = Files.readString(Path.of("docs/expressions.md"));
        String tables = manual.substring(manual.indexOf("## Methods"), manual.indexOf("## Limits"));
        List<String> listed = tables.lines()
                .filter(line -> line.startsWith("| `"))
                .flatMap(line -> Stream.of(line.split("\\|")[1].split("`")))
                .filter(cell -> cell.endsWith(")"))
                .toList();
        assertThat(listed)
                .hasSameElementsAs(Stream.concat(Methods.all(), Helpers.ALL.values().stream())
                        .map(Builtin::signature)
                        .toList());
    }
}
