#include "app/cli/commands.hpp"
#include "app/cli/describing.hpp"
#include "core/base/numbers.hpp"

#include <CLI/CLI.hpp>

#include <iostream>

namespace {

using namespace tickfsm::cli;

/// The generator comes round after as many draws, and with as many runs the sum still fits.
constexpr std::uint64_t mostTicks = UINT32_MAX;
constexpr const char* anyChart = "SCXML, or a state diagram in a .puml, .mmd or .md";

/// CLI11 itself would read 010 as eight, and -1 as a very large number.
template <class Number>
CLI::Option* addNumber(CLI::App& command, const std::string& name, auto& number, const std::string& description,
                       Number least = 0, Number most = std::numeric_limits<Number>::max()) {
    const auto read = [&number, name, least, most](const std::string& text) {
        const std::optional<Number> parsed = tickfsm::parseNumber<Number>(text);
        if (!parsed || *parsed < least || *parsed > most) {
            throw CLI::ValidationError(name, "'" + text + "' is not a whole number from " + std::to_string(least) +
                                                 " to " + std::to_string(most));
        }
        number = Number{*parsed};
    };
    return command.add_option_function<std::string>(name, read, description)->type_name("N");
}

/// CLI11 itself would read a path through a stream, and stop at a space.
CLI::Option* addPath(CLI::App& command, const std::string& name, std::filesystem::path& path,
                     const std::string& description) {
    const auto read = [&path](const std::string& text) { path = text; };
    return command.add_option_function<std::string>(name, read, description)->type_name("FILE");
}

Exit dispatch(int argc, char** argv) {
    CLI::App app("Runs TickFSM charts and exports them as C++.", "tickfsm-cli");
    app.set_version_flag("--version", TICKFSM_VERSION);
    app.require_subcommand(0, 1);

    RunOptions run;
    CLI::App& runCommand =
        *app.add_subcommand("run", "Start a chart, play a script and then N ticks, and print the trace");
    addPath(runCommand, "CHART", run.chart, anyChart)->required();
    addNumber<std::uint64_t>(runCommand, "--ticks", run.ticks, "Ticks to play after the script");
    addPath(runCommand, "--script", run.script, "A scenario to play, or - for standard input");
    addNumber<std::uint32_t>(runCommand, "--seed", run.seed, "Overrides the script's seed");
    runCommand.add_option("--format", run.format, "A table, or one JSON object for each input")
        ->check(CLI::IsMember({"text", "jsonl"}));

    runCommand.add_flag("--explain", run.explains, "Say why each transition that could have fired did, or did not");

    TestOptions test;
    CLI::App& testCommand =
        *app.add_subcommand("test", "Play the scenarios beside a chart, and report what they cover");
    addPath(testCommand, "CHART", test.chart, anyChart)->required();
    addPath(testCommand, "--junit", test.junit, "Also write the results as JUnit XML");

    ExportOptions exported;
    CLI::App& exportCommand = *app.add_subcommand("export", "Write a chart as a C++ header, as SCXML or as a diagram");
    addPath(exportCommand, "CHART", exported.chart, anyChart)->required();
    addPath(exportCommand, "-o,--output", exported.output, "A .hpp, .h, .scxml, .puml, .mmd or .dot")->required();
    exportCommand.add_option("--namespace", exported.nameSpace, "For the class, such as game::ai");
    exportCommand.add_flag("--crowd", exported.crowd, "Add a class for many agents of the chart");
    addPath(exportCommand, "--delegate-stub", exported.delegateStub,
            "Also write a delegate to fill in, unless it exists");
    exportCommand.add_flag("--force", exported.force, "Replace a file that TickFSM did not generate");

    CheckOptions check;
    CLI::App& checkCommand = *app.add_subcommand("check", "List the errors and warnings of charts");
    checkCommand.add_option("CHART", check.charts, anyChart)->required();
    checkCommand.add_option("--format", check.format, "Messages, or one JSON object")
        ->check(CLI::IsMember({"text", "json"}));

    checkCommand.add_flag("--strict", check.isStrict, "Fail on warnings too");

    VerifyOptions verify;
    CLI::App& verifyCommand =
        *app.add_subcommand("verify", "Explore every behaviour, and give a scenario for what goes wrong");
    addPath(verifyCommand, "CHART", verify.chart, anyChart)->required();
    verifyCommand.add_option("--format", verify.format, "Messages, or one JSON object")
        ->check(CLI::IsMember({"text", "json"}));
    verifyCommand.add_flag("--strict", verify.isStrict,
                           "Fail too if the search was bounded, or had to sample a number");
    verifyCommand.add_flag("--host-writes", verify.search.hostWrites,
                           "Let the host write the variables that the chart never assigns");
    addNumber<std::uint64_t>(verifyCommand, "--max-memory", verify.search.bounds.mebibytes, "In MiB: 512 by default",
                             1);
    addNumber<std::uint64_t>(verifyCommand, "--max-seconds", verify.search.bounds.seconds, "30 by default", 1);

    SimulateOptions simulate;
    CLI::App& simulateCommand = *app.add_subcommand("simulate", "Play many runs, and print statistics");
    addPath(simulateCommand, "CHART", simulate.run.chart, anyChart)->required();
    addNumber<std::uint64_t>(simulateCommand, "--ticks", simulate.run.ticks,
                             "Ticks to play in each run, after the script", 0, mostTicks)
        ->required();
    addNumber<std::uint64_t>(simulateCommand, "--runs", simulate.runs, "1 by default. They are shared among the cores",
                             1, UINT32_MAX);
    addNumber<std::uint32_t>(simulateCommand, "--seed", simulate.run.seed,
                             "Of the first run, and 1 more for each next");
    addPath(simulateCommand, "--script", simulate.run.script,
            "A scenario to play in each run, or - for standard input");
    addNumber<unsigned>(simulateCommand, "--threads", simulate.threads, "One for each core by default", 1, 1024);
    simulateCommand.add_option("--format", simulate.run.format, "Tables, one JSON object, or CSV")
        ->check(CLI::IsMember({"text", "json", "csv"}));

    for (const auto& [command, stubs] : {std::pair{&runCommand, &run.stubs},
                                         {&testCommand, &test.stubs},
                                         {&exportCommand, &exported.stubs},
                                         {&checkCommand, &check.stubs},
                                         {&verifyCommand, &verify.stubs},
                                         {&simulateCommand, &simulate.run.stubs}}) {
        command->add_flag("--stub-unsupported", *stubs,
                          "Stand stubs in for what does not run, with a warning for each");
    }

    RenameOptions rename;
    CLI::App& renameCommand =
        *app.add_subcommand("rename", "Rename a state, variable, event or call in place, with every reference");
    addPath(renameCommand, "CHART", rename.chart, anyChart)->required();
    renameCommand.add_option("OLD", rename.oldName, "The name that it has")->required();
    renameCommand.add_option("NEW", rename.newName, "The name to give it")->required();
    renameCommand.add_option("--kind", rename.kind, "Where several things have the name")
        ->check(CLI::IsMember({"state", "variable", "event", "call"}));

    LayoutOptions layout;
    CLI::App& layoutCommand = *app.add_subcommand("layout", "Place every state and route every transition");
    addPath(layoutCommand, "CHART", layout.chart, anyChart)->required();
    addPath(layoutCommand, "-o,--output", layout.output, "A .scxml, which may be CHART itself")->required();
    layoutCommand.add_flag("--force", layout.force, "Replace a file that holds another chart");

    // These two are for the build and for the shell, whose half-typed words must not be parsed.
    if (const std::vector<std::string> words(argv + 1, argv + argc);
        !words.empty() && (words.front() == "--man-page" || words.front() == "--complete")) {
        std::cout << (words.front() == "--man-page" ? manPage(app) : completions(app, std::span(words).subspan(1)));
        return Exit::Success;
    }
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& helpOrVersion) {
        app.exit(helpOrVersion);
        return Exit::Success;
    }
    if (runCommand) {
        return runChart(run);
    }
    if (testCommand) {
        return testChart(test);
    }
    if (exportCommand) {
        return exportChart(exported);
    }
    if (checkCommand) {
        return checkCharts(check);
    }
    if (verifyCommand) {
        return verifyChart(verify);
    }
    if (simulateCommand) {
        return simulateChart(simulate);
    }
    if (renameCommand) {
        return renameInChart(rename);
    }
    if (layoutCommand) {
        return layOutChart(layout);
    }
    std::cerr << app.help();
    return Exit::Unusable;
}

} // namespace

int main(int argc, char** argv) {
    try {
        return static_cast<int>(dispatch(argc, argv));
    } catch (const CLI::ParseError& error) {
        std::cerr << "tickfsm-cli: error: " << error.what() << ": see --help\n";
    } catch (const std::exception& error) {
        std::cerr << "tickfsm-cli: error: " << error.what() << '\n';
    }
    return static_cast<int>(Exit::Unusable);
}
