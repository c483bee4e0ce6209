#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/model/label_edits.hpp"
#include "tests/support/charts.hpp"
#include "tests/support/diagrams.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace tickfsm::test {
namespace {

using diagrams::Source;
using testing::HasSubstr;

std::string plantUml(std::string_view body) {
    return fmt::format("@startuml\n{}\n@enduml\n", body);
}

std::string mermaid(std::string_view body) {
    return fmt::format("stateDiagram-v2\n{}\n", body);
}

/// Every import must compile as it is saved.
struct Import {
    explicit Import(std::string_view text, Source source = Source::Markdown, std::size_t number = 0) {
        const auto imported = diagrams::importDiagram(text, source, number);
        if (!imported) {
            messages = describe("d", imported.error());
            return;
        }
        chart = imported->chart;
        saved = chart.bytes().value();
        states = statesOf(chart);
        transitions = transitionsOf(chart);
        messages = describe("d", imported->warnings);
        EXPECT_EQ(problemsOf(saved), "") << saved;
    }

    [[nodiscard]] std::string actions(std::string_view state, model::Tag block) const {
        const model::Structure structure(chart);
        return model::actionsText(chart, structure.elementOf(structure.stateNamed(state)), block);
    }

    [[nodiscard]] std::string trace(std::string_view scenario) const { return traceOf(programOf(saved), scenario); }

    model::Chart chart = model::Chart::blank();
    std::string saved;
    std::string states;
    std::string transitions;
    std::string messages;
};

/// For text that means the same in both languages.
Import importBoth(std::string_view body) {
    const Import fromMermaid(mermaid(body));
    Import fromPlantUml(plantUml(body));
    EXPECT_EQ(fromMermaid.saved, fromPlantUml.saved);
    EXPECT_EQ(fromMermaid.messages, fromPlantUml.messages);
    return fromPlantUml;
}

TEST(DiagramImport, NestsStatesAndFindsWhereEachStartsAndEnds) {
    const Import chart =
        importBoth("Off --> On : power\n[*] --> On\nstate On {\n  Idle --> Busy : work\n  [*] --> Busy\n"
                   "  Busy --> [*] : stop\n}\nOn --> Off\nOff --> [*] : unplug");
    EXPECT_EQ(chart.states, "Off *On{Idle *Busy On_End!} End!");
    EXPECT_EQ(chart.transitions,
              "Off > On: power\nOff > End: unplug\nOn > Off: done.state.On\nIdle > Busy: work\nBusy > On_End: stop\n");
    EXPECT_EQ(chart.messages, "");
}

TEST(DiagramImport, ReadsTheLabelsThatAreCode) {
    const std::vector<std::pair<std::string_view, std::string_view>> labels{
        {"hit [energy > 5 && !tired()] / energy -= 1; flash('red', 2)",
         "hit [energy > 5 && !tired()] / energy = energy - 1; flash('red', 2)"},
        {"go, stop", "go stop"},
        {"coin/unlock", "coin / unlock()"},
        {"opened()", "opened"},
        {"[a / 2 > 1]", "[a / 2 > 1]"},
        {"[true]", ""},
        {"/ beep(), flash()", "updateFSM / beep(); flash()"},
        {"after 2s", "after 2s"},
        {"after(5 seconds) / ring", "after 5s / ring()"},
        {"poke after (20 + n)", "poke after (20 + n)"},
        {R"(go / {\n a();\n b = true;\n})", "go / a(); b = true"},
        {"go / if (n > 1) { send wake in 2s } else { raise nap }",
         "go / if (n > 1) { send wake in 2s } else { raise nap }"},
        {"stop / [isSlow]", "stop [isSlow]"},
        {"**go** [x &lt; 3]", "go [x < 3]"},
        {"go {weight=2} {cooldown=1s}", "go weight=2 cooldown=1s"},
    };
    for (const auto& [written, meant] : labels) {
        const Import chart = importBoth(fmt::format("[*] --> A\nA --> B : {}", written));
        EXPECT_EQ(chart.transitions, fmt::format("A > B:{}{}\n", meant.empty() ? "" : " ", meant));
        EXPECT_EQ(chart.messages, "") << written;
    }
}

TEST(DiagramImport, GivesProseNamesAndKeepsItsWords) {
    const Import chart = importBoth(
        "[*] --> A\nA --> B : user can't log in [is it late?] / tell the admin; retry()\n"
        "A --> B : x > 5%\nA --> B : x < 5%\nA --> B : I/O error\nA --> B : I-O error\nA --> B : after lunch\n"
        "B --> A : go [a.b(3)] / n = 1; n = 'text'\nB --> A : a -- b --> c");
    EXPECT_EQ(chart.transitions,
              "A > B: user_can_t_log_in [is_it_late()] / tell_the_admin(); retry()\nA > B: x_gt_5\nA > B: x_lt_5\n"
              "A > B: I_O_error\nA > B: I_O_error_2\nA > B: after_lunch\nB > A: go [a_b_3()] / n = 1; n_text()\nB > A: "
              "a_b_c\n");
    EXPECT_THAT(chart.saved, HasSubstr("<!-- user can't log in / is it late? / tell the admin -->"));
    EXPECT_THAT(
        chart.messages,
        HasSubstr(
            "d:3:1: warning: 'is it late?' does not run as it is written: the query is_it_late() stands in for it"));
    EXPECT_THAT(chart.trace("set is_it_late true\nsend user_can_t_log_in"), HasSubstr("tell_the_admin()"));
}

/// What becomes of each label, on arrows of one diagram.
std::string meaningsOf(const std::vector<std::string_view>& labels) {
    const std::string arrows = importBoth("[*] --> A\nA --> B : " + join(labels, "\nA --> B : ")).transitions;
    return replaceAll(replaceAll(trimmed(arrows), "\nA > B: ", " | "), "A > B: ", "");
}

TEST(DiagramImport, ConstantsBecomeStrings) {
    const Import chart = importBoth("[*] --> A\nA : entry / show(mode, AUTO); last = mode\n"
                                    "A --> B : go [mode == AUTO] / status = Running\nA --> C : go [MANUAL == mode]");
    EXPECT_EQ(chart.transitions, "A > B: go [mode == 'AUTO'] / status = 'Running'\nA > C: go ['MANUAL' == mode]\n");
    EXPECT_EQ(chart.actions("A", model::Tag::OnEntry), "show(mode, 'AUTO'); last = mode");
    EXPECT_EQ(chart.messages, "");
    EXPECT_THAT(chart.trace("set mode 'MANUAL'\nsend go"), HasSubstr("A → C"));
    EXPECT_EQ(meaningsOf({"a [gear == low]", "b [gear != high]"}), "a [gear == 'low'] | b [gear != 'high']");
}

TEST(DiagramImport, NamesThatMayBeNumbersStayVariables) {
    for (const std::string_view label :
         {"go [n == MAX] / n = n + 1", "go [n == MAX && m < MAX]", "go [n == limit]", "go [Count == MaxCount]",
          "go [n == TOP] / TOP = m", "after (t) / t = SHORT"}) {
        EXPECT_EQ(meaningsOf({label}), label);
    }
}

TEST(DiagramImport, NotEverySlashStartsAnAction) {
    EXPECT_EQ(meaningsOf({"Cancel/Timeout"}), "Cancel Timeout");
    EXPECT_EQ(meaningsOf({"Cancel/Timeout", "Yes/Ok [n > 0] / f()", "SYN/ACK", "coin/unlock", "Fault/Report()"}),
              "Cancel Timeout | Yes Ok [n > 0] / f() | SYN / ACK() | coin / unlock() | Fault / Report()");
    EXPECT_EQ(meaningsOf({"Coin/Unlock", "Push/Lock"}), "Coin / Unlock() | Push / Lock()");
    EXPECT_EQ(meaningsOf({"POST /invoices", "GET /a/{id} [ok] / f()", "open /dev/tty", "go /beep", "DELETE /drop()"}),
              "POST_invoices | GET_a_id [ok] / f() | open_dev_tty | go / beep() | DELETE / drop()");
}

TEST(DiagramImport, AConditionWithoutBracketsIsTestedOnEachTick) {
    EXPECT_EQ(meaningsOf({"tries >= 3", "when !ready / f()", "up || down", "List<int> x"}),
              "updateFSM [tries >= 3] | updateFSM [!ready] / f() | up_or_down | List_lt_int_gt_x");
    EXPECT_EQ(importBoth("[*] --> A\nA --> B : n == 0\nB --> A : n < 5").trace("tick"), "A entered\nA → B accepted\n");
}

TEST(DiagramImport, ParametersAreFieldsOfTheEvent) {
    const Import chart = importBoth("[*] --> A\nA --> B : touch(x, y: int) [x > 5] / draw(y)\n"
                                    "B --> A : pick(m) [m != OFF] / mode = m");
    EXPECT_EQ(chart.trace("send touch x=6 y=2\nsend pick m='OFF'\nexpect B"),
              "A entered\nA → B accepted draw(2)\nB stays a condition, a timer or a weight holds it back\n");
    EXPECT_EQ(chart.messages, "");
    EXPECT_EQ(meaningsOf({"key(up)", "key(down)", "power(On)", "timeout (soon)", "wait(3)"}),
              "key_up | key_down | power_On | timeout_soon | wait_3");
}

TEST(DiagramImport, ADashIsNoAction) {
    EXPECT_EQ(meaningsOf({"a / -", "b/-", "c / —", "d / (no-op)", "e [x] / none", "f / ε", "g / noop()"}),
              "a | b | c | d | e [x] | f | g / noop()");
}

TEST(DiagramImport, PlainArrowsWaitForATickAndShareIt) {
    EXPECT_EQ(importBoth("[*] --> A\nA --> B\nB --> A\nB --> C").transitions,
              "A > B: updateFSM\nB > A: updateFSM weight=1\nB > C: updateFSM weight=1\n");
}

TEST(DiagramImport, DescriptionsAreActionsReactionsOrNotes) {
    const Import chart =
        importBoth("state \"Waiting for a coin\" as W\n[*] --> W\nW : entry / dim()\nW : Entry: beep()\nW : do / n++\n"
                   "W : exit [n > 2] / reset()\nW : kick / alarm()\nW : takes input/output\nnote right of W\n  one\n  "
                   "two\nend note");
    EXPECT_EQ(chart.actions("W", model::Tag::OnEntry), "dim(); beep()");
    EXPECT_EQ(chart.actions("W", model::Tag::OnTick), "n = n + 1");
    EXPECT_EQ(chart.actions("W", model::Tag::OnExit), "if (n > 2) { reset() }");
    EXPECT_EQ(chart.transitions, "W > : kick / alarm()\n");
    for (const char* note : {"Waiting for a coin", "takes input/output", "one&#10;two"}) {
        EXPECT_THAT(chart.saved, HasSubstr(fmt::format("<fsm:note text=\"{}\"/>", note)));
    }
}

TEST(DiagramImport, DividersMakeRegions) {
    EXPECT_EQ(
        importBoth(
            "[*] --> P\nstate P {\n[*] --> A\nA --> B : x\n--\n[*] --> C\nC --> [*] : y\n--\nstate R {\nD --> E\n}\n}")
            .states,
        "*P|{P_1{*A B} P_2{*C P_2_End!} R{*D E}}");
    EXPECT_EQ(Import(plantUml("[*] --> A\n||\n[*] --> B")).states, "*Regions|{Regions_1{*A} Regions_2{*B}}");
}

TEST(DiagramImport, AChoiceIsPassedAtOnceWithItsElseLast) {
    const Import chart =
        importBoth("state c <<choice>>\nA --> c : go\nc --> Other : [else]\nc --> Low : if n < 0\nc --> High : n > 9");
    EXPECT_EQ(chart.states, "c *A Other Low High");
    EXPECT_EQ(chart.transitions, "c > Low: [n < 0]\nc > High: [n > 9]\nc > Other:\nA > c: go\n");
    EXPECT_EQ(importBoth("state c <<choice>>\nA --> c\nc --> A\nc --> B : yes").transitions,
              "c > B: yes\nc > A: updateFSM\nA > c: updateFSM\n");
}

TEST(DiagramImport, AForkMakesRegionsAndAJoinWaitsForThemAll) {
    const Import chart = importBoth("state f <<fork>>\nstate j <<join>>\n[*] --> Idle\nIdle --> f : go\nf --> A\nf --> "
                                    "B\nA --> A2 : a\nA2 --> A : again\n"
                                    "A2 --> j : a\nB --> j : b\nB --> Idle : fail\nj --> Done\nDone --> Idle : reset");
    EXPECT_EQ(chart.states, "*Idle Done f|{f_1{*A A2 f_1_joined!} f_2{*B f_2_joined!}}");
    EXPECT_THAT(chart.transitions, HasSubstr("Idle > A B: go\n"));
    EXPECT_THAT(chart.trace("send go\nsend a\nsend a"), testing::Not(HasSubstr("Done")));
    EXPECT_THAT(chart.trace("send go\nsend a\nsend a\nsend b"), HasSubstr("Done"));
    EXPECT_EQ(chart.messages, "");
}

TEST(DiagramImport, ForksNestInEitherOrder) {
    const std::string arrows = "[*] --> f\nf --> A\nf --> B\nA --> g : a\ng --> C\ng --> D\nC --> k : c\nD --> k : "
                               "d\nk --> E\nE --> j : e\nB --> j : b\nj --> Done";
    for (const char* forks : {"state f <<fork>>\nstate g <<fork>>", "state g <<fork>>\nstate f <<fork>>"}) {
        const Import chart = importBoth(fmt::format("{}\nstate j <<join>>\nstate k <<join>>\n{}", forks, arrows));
        EXPECT_EQ(
            chart.states,
            "Done f|{f_1{*A E g|{g_1{*C g_1_joined!} g_2{*D g_2_joined!}} f_1_joined!} f_2{*B f_2_joined!}} >A >B");
        EXPECT_THAT(chart.trace("send a\nsend b\nsend c\nsend d\nsend e"), HasSubstr("Done"));
    }
}

TEST(DiagramImport, BarsThatCannotBeConcurrentAreReported) {
    EXPECT_THAT(importBoth("state f <<fork>>\nA --> f\nf --> B : b\nf --> C : c").messages,
                HasSubstr("d:2:1: warning: the arrows from the fork 'f'"));
    const Import join = importBoth("state j <<join>>\nA --> j : a\nB --> j : b\nj --> C");
    EXPECT_EQ(join.transitions, "A > C: a\nB > C: b\n");
    EXPECT_THAT(join.messages, HasSubstr("any one of them passes it"));
}

TEST(DiagramImport, SeveralStartsAreAChoiceOrAreReported) {
    EXPECT_EQ(importBoth("[*] --> A : [hot]\n[*] --> B").transitions, "Start > A: [hot]\nStart > B:\n");
    EXPECT_EQ(importBoth("[*] --> A\n[*] --> B").messages,
              "d:3:1: warning: this arrow is left out: line 2 already says where to start");
    EXPECT_THAT(importBoth("[*] --> A : boot / init()").saved,
                testing::AllOf(HasSubstr("Start: boot"), HasSubstr("name=\"init\"")));
}

TEST(PlantUmlImport, Histories) {
    const Import chart(plantUml(
        "state P {\n[*] --> A\nA --> B\n[H] --> B\n}\nQ --> P[H] : back\nQ --> P[H*] : deep\nQ --> Q[H] : self"));
    EXPECT_EQ(chart.states, "*P{*A B P_History~ P_DeepHistory~~} Q");
    EXPECT_EQ(chart.transitions, "A > B: updateFSM\nP_History > B:\nP_DeepHistory > A:\nQ > P_History: back\nQ > "
                                 "P_DeepHistory: deep\nQ > Q: self\n");
    EXPECT_THAT(chart.messages, HasSubstr("d:9:1: warning: this history has no states to remember"));
    EXPECT_EQ(Import(plantUml("[*] --> A[H]\nB --> [H*] : go")).transitions, "B > DeepHistory: go\nDeepHistory > A:\n");
}

TEST(PlantUmlImport, TakesEveryFormOfArrow) {
    for (const char* arrow : {"A->B", "A ---> B", "A -up-> B", "A -l-> B", "A -[#red,dashed]-> B", "A -down[#00f]-> B",
                              "A -[bold]ri-> B", "A -right> B", "A x-->o B", "B <-- A", "B <-up- A",
                              "A <<style>> #pink --> B #blue", R"("A" --> "B")", "A --> \\\n B", "/' a '/ A --> B"}) {
        const Import chart(plantUml(fmt::format("[*] --> A\n{}: go", arrow)));
        EXPECT_EQ(chart.transitions + chart.messages, "A > B: go\n") << arrow;
    }
    EXPECT_EQ(Import(plantUml("[*] --> o\no --> x : a\nx --> o : b\no -[hidden]-> up\ntitle --> up : c")).transitions,
              "o > x: a\nx > o: b\ntitle > up: c\n");
    EXPECT_EQ(Import(plantUml("[*] --> ===S===\n===S=== --> A\n===S=== --> B")).states, "S|{S_1{*A} S_2{*B}} >A >B");
}

TEST(PlantUmlImport, TakesEveryFormOfState) {
    const Import chart(plantUml(
        "X --> In : early\nstate A as \"Long a\" <<s>> [[http://a{tip}]] #red;line:blue ##[dotted]green : text\n"
        "STATE \"two words\" #pink {\n state In\n}\nstate B begin\n state b1 <<start>>\n state b2 <<end>>\n b1 --> "
        "b3\n b3 --> b2\nend state\n"
        "state C.D\nstate E {}\nstate F\n{\nstate p <<entryPoint>>\np --> G\n}\nX --> C.D : path\n[*] --> X"));
    EXPECT_EQ(chart.states, "*X A two_words{*In} B{b2! *b3} C{*D} E F{p *G}");
    EXPECT_EQ(chart.transitions, "X > In: early\nX > D: path\nb3 > b2: updateFSM\np > G:\n");
    EXPECT_EQ(chart.messages, "");
}

TEST(DiagramImport, EachLanguagePlacesAStateInItsOwnWay) {
    const std::string body = "[*] --> P\nP --> Early\nstate P {\nA --> Early\nA --> Late\nA --> Tinted\n}\nstate Late "
                             "{\nB --> C\n}\nstate Tinted <<red>>";
    EXPECT_EQ(Import(plantUml(body + " ' remark\nP --> Late ' remark")).states, "*P{*A Tinted} Early Late{*B C}");
    EXPECT_EQ(Import(mermaid(body)).states, "*P{*Early A Late{*B C} Tinted}");
    EXPECT_THAT(importBoth("state P {\nstate Idle\n}\nstate Q {\nstate Idle\n}").messages,
                HasSubstr("d:6:1: warning: 'Idle' is the state of line 3"));
}

TEST(PlantUmlImport, IgnoresStylingAndReportsTheRest) {
    const Import chart(plantUml(
        "!theme plain\nskinparam state {\n  FontColor red\n}\n<style>\nroot {\n}\n</style>\ntitle\nclass Z\nend title\n"
        "left to right direction\nhide empty description\nscale 2\ncenter footer x\n/'\nZ --> Y\n'/\n' Z --> Y\n"
        "!include secret.puml\n!procedure $p()\nZ --> Y\n!endprocedure\n[*] --> A\nnonsense here\njson J {\n\"a\": "
        "{}\n}\n"
        "note as N\nfloats\nend note\nN .. A\nnote left of A #back:red\nbeside\nendnote"));
    EXPECT_EQ(chart.states, "*A");
    EXPECT_EQ(chart.messages, "d:21:1: warning: '!include secret.puml' is left out: nothing outside the file is read\n"
                              "d:22:1: warning: '!procedure $p()' is left out: the preprocessor is not run\n"
                              "d:26:1: warning: 'nonsense here' is not understood, and is left out\n"
                              "d:27:1: warning: 'json J {' is not understood, and is left out");
    EXPECT_THAT(chart.saved, testing::AllOf(HasSubstr("\"floats\""), HasSubstr("\"beside\"")));
}

TEST(MermaidImport, TakesItsOwnForms) {
    const Import chart(
        "%% first\n%%{init: {\n'theme': 'dark'}}%%\nstateDiagram\ndirection LR\naccTitle: T\naccDescr {\n X --> Y\n}\n"
        "classDef hot fill:#f00\n[*]-->A:::hot\nA:::hot --> B: go#59; on<br/>now %% why\nclass A, B hot\nstyle B "
        "fill:#f00\nclick A href \"x\"\n"
        "state c [[choice]]\nstate P { B --> C }\nstate C\n{\nD\n}\nB --> A;\n  A -> B\n",
        Source::Mermaid);
    EXPECT_EQ(chart.states, "*A c P{*B C{*D}}");
    EXPECT_EQ(chart.transitions, "A > B: go_on_now\nB > C: updateFSM weight=1\nB > A: updateFSM weight=1\n");
    EXPECT_EQ(chart.messages, "d:23:3: warning: 'A -> B' is not understood, and is left out");
}

TEST(MarkdownImport, FindsEachStateDiagram) {
    const std::string text =
        "# Title\n````text\n```mermaid\nstateDiagram\nQuoted\n```\n````\n```mermaid\ngraph TD\nX --> Y\n```\n"
        "> ```mermaid\n> stateDiagram\n> A --> B\n> ```\n1. item\n   ~~~plantuml\n   [*] --> C\n   ~~~\n::: "
        "mermaid\nstateDiagram\nD\n:::\n"
        "```\n@startuml\nstate E\n@enduml\n```\n";
    EXPECT_EQ(Import(text).states, "*A B");
    EXPECT_THAT(Import(text).messages,
                HasSubstr("d:17:4: warning: only the first state diagram is read: for this one, paste it by itself"));
    EXPECT_EQ(Import(text, Source::Markdown, 2).states + Import(text, Source::Markdown, 3).states +
                  Import(text, Source::Markdown, 4).states,
              "*C*D*E");
    EXPECT_EQ(Import(text, Source::Markdown, 5).messages,
              "d: error: there is no diagram 5: the file has 4 state diagrams");
}

TEST(DiagramImport, TheFormOfTheTextChangesNothing) {
    const std::string body =
        "[*] --> A\nstate A {\n  B --> C : go now [x] / f()\n}\nnote left of A\n  two\n  lines\nend note";
    for (const std::string& text : {plantUml(body), mermaid(body), "```mermaid\n" + mermaid(body) + "```\n"}) {
        for (const std::string& variant :
             {replaceAll(text, "\n", "\r\n"), replaceAll(text, "\n", "\r"), replaceAll(text, " ", "\t"),
              replaceAll(text, " ", "\u00A0"), replaceAll(text, "\n", "  \n\n"), std::string(byteOrderMark) + text,
              "---\ntitle: A --> Z\nconfig:\n  theme: dark\n---\n" + text}) {
            EXPECT_EQ(Import(variant).saved, Import(text).saved) << variant;
        }
        EXPECT_EQ(Import(text).states, "*A{*B C}");
    }
}

TEST(DiagramImport, RefusesOtherKindsByName) {
    const std::vector<std::pair<std::string, std::string_view>> others{
        {plantUml("Alice -> Bob : state [*]"), "PlantUML sequence diagram"},
        {plantUml("participant A\nnote over A\nstate is kept\nend note"), "PlantUML sequence diagram"},
        {plantUml("class A {\nstate : int\n}"), "PlantUML class diagram"},
        {plantUml("A <|-- B"), "PlantUML class diagram"},
        {plantUml("start\n:work;\nstop"), "PlantUML activity diagram"},
        {plantUml("(*) --> \"Work\""), "PlantUML activity diagram"},
        {plantUml("[Web] --> [Db]"), "PlantUML component diagram"},
        {"@startmindmap\n* a\n@endmindmap", "PlantUML mindmap diagram"},
        {"sequenceDiagram\nA->>B: hi", "Mermaid sequence diagram"},
        {"---\ntitle: x\n---\nflowchart LR\nA --> B", "Mermaid flowchart"},
        {"text\n```mermaid\nclassDiagram\n```", "d:2:1: error: this is a Mermaid class diagram"},
        {"A --> B", "start it with stateDiagram-v2"},
    };
    for (const auto& [text, name] : others) {
        EXPECT_THAT(Import(text, Source::Mermaid).messages, HasSubstr(name)) << text;
    }
    EXPECT_THAT(Import("# Only words").messages, HasSubstr("there is no diagram here"));
}

TEST(DiagramImport, RefusesBrokenTextAtItsLine) {
    EXPECT_EQ(importBoth("[*] --> A\nstate A {\nB --> C").messages, "d:3:1: error: this { is never closed: add a }");
    EXPECT_THAT(importBoth("[*] --> A\n}").messages, HasSubstr("d:3:1: error: this closes nothing"));
    EXPECT_THAT(importBoth("").messages, HasSubstr("d:1:1: error: the diagram has no states"));
    EXPECT_THAT(importBoth("[*] --> A\xFF").messages, HasSubstr("d:2:10: error: this is not UTF-8"));
    EXPECT_THAT(importBoth("[*] --> A\x01").messages,
                HasSubstr("d:2:10: error: a chart cannot hold the character U+0001"));
    EXPECT_THAT(Import(plantUml("[*] --> A\nnote left of A\ntext")).messages,
                HasSubstr("d:3:1: error: 'note left of A' starts a block that never ends"));
    EXPECT_THAT(Import(mermaid("note left of A\ntext")).messages, HasSubstr("d:2:1: error: this block never ends"));
    EXPECT_THAT(Import("@startuml\n[*] --> A").messages, HasSubstr("cut short"));
}

TEST(DiagramImport, HoldsToTheLimits) {
    const auto repeated = [](std::size_t count, fmt::format_string<std::size_t&, std::size_t> line) {
        std::string text;
        for (std::size_t index = 0; index < count; ++index) {
            text += fmt::format(line, index, index + 1);
        }
        return text;
    };
    const auto nested = [&](std::size_t depth) {
        return repeated(depth - 1, "state S{} {{\n") + "[*] --> Leaf\n" + repeated(depth - 1, "}}\n");
    };
    EXPECT_EQ(importBoth(nested(limits::stateDepth)).messages, "");
    EXPECT_THAT(importBoth(nested(limits::stateDepth + 1)).messages, HasSubstr("limit of 200 states"));
    EXPECT_THAT(Import(mermaid(repeated(5000, "state S{} {{ S{} }}\n"))).messages, HasSubstr("limit of 200 states"));
    EXPECT_THAT(Import(mermaid(repeated(limits::states + 1, "S{}\n"))).messages,
                HasSubstr("d:100002:1: error: the diagram has more than the limit of 100000 states"));
    EXPECT_THAT(importBoth("[*] --> A\nA --> B : [" + std::string(300, '!') + "x]").messages,
                HasSubstr("d:3:1: error: the expression is nested"));
    EXPECT_THAT(importBoth("[*] --> A\nA --> B : [is 'more than the limit of' it]").messages,
                HasSubstr("stands in for it"))
        << "prose may speak of a limit";
    EXPECT_THAT(importBoth("[*] --> A\nA --> B : " + std::string(70'000, 'x')).messages,
                HasSubstr("limit of 65536 bytes"));
    EXPECT_THAT(Import(std::string((limits::fileMiB << 20U) + 1, ' ')).messages, HasSubstr("limit of 64 MiB"));
    EXPECT_THAT(Import(std::string(limits::diagramLines + 1, '\r')).messages, HasSubstr("limit of 2000000 lines"));
}

TEST(DiagramImport, KnowsTheLineOfEachElement) {
    const Import imported(mermaid("[*] --> A\n\n  A --> B : go"));
    const model::Structure structure(imported.chart);
    const auto positions = xml::locate(
        imported.chart.document(), {{structure.keyOf(0), "id"}, {structure.transitions()[0].element->key, "event"}});
    EXPECT_EQ(fmt::format("{} {}:{}", positions[0].line, positions[1].line, positions[1].column), "2 4:3");
}

} // namespace
} // namespace tickfsm::test
