#include "app/cli/commands.hpp"
#include "app/cli/describing.hpp"
#include "app/cli/terminal.hpp"
#include "core/base/numbers.hpp"

#include <CLI/CLI.hpp>

#include <iostream>
#include <memory>
#include <sstream>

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

void addFormat(CLI::App& command, std::string& format, const std::string& description,
               const std::vector<std::string>& choices) {
    command.add_option("--format", format, description)->check(CLI::IsMember(choices));
}

void addStubs(CLI::App& command, bool& stubs) {
    command.add_flag("--stub-unsupported", stubs, "Stand stubs in for what does not run, with a warning for each");
}

void defineRun(CLI::App& command, RunOptions& options) {
    addPath(command, "CHART", options.chart, anyChart)->required();
    addNumber<std::uint64_t>(command, "--ticks", options.ticks, "Ticks to play after the script");
    addPath(command, "--script", options.script, "A scenario to play, or - for standard input");
    addNumber<std::uint32_t>(command, "--seed", options.seed, "Overrides the script's seed");
    addFormat(command, options.format, "A table, or one JSON object for each input", {"text", "jsonl"});
    command.add_flag("--explain", options.explains, "Say why each transition that could have fired did, or did not");
    addStubs(command, options.stubs);
}

void defineTest(CLI::App& command, TestOptions& options) {
    addPath(command, "CHART", options.chart, anyChart)->required();
    addPath(command, "--junit", options.junit, "Also write the results as JUnit XML");
    addStubs(command, options.stubs);
}

void defineExport(CLI::App& command, ExportOptions& options) {
    addPath(command, "CHART", options.chart, anyChart)->required();
    addPath(command, "-o,--output", options.output, "A .hpp, .h, .scxml, .puml, .mmd or .dot")->required();
    command.add_option("--namespace", options.nameSpace, "For the class, such as game::ai");
    command.add_flag("--crowd", options.crowd, "Add a class for many agents of the chart");
    addPath(command, "--delegate-stub", options.delegateStub, "Also write a delegate to fill in, unless it exists");
    command.add_flag("--force", options.force, "Replace a file that TickFSM did not generate");
    addStubs(command, options.stubs);
}

void defineCheck(CLI::App& command, CheckOptions& options) {
    command.add_option("CHART", options.charts, anyChart)->required();
    addFormat(command, options.format, "Messages, or one JSON object", {"text", "json"});
    command.add_flag("--strict", options.isStrict, "Fail on warnings too");
    addStubs(command, options.stubs);
}

void defineVerify(CLI::App& command, VerifyOptions& options) {
    addPath(command, "CHART", options.chart, anyChart)->required();
    addFormat(command, options.format, "Messages, or one JSON object", {"text", "json"});
    command.add_flag("--strict", options.isStrict, "Fail too if the search was bounded, or had to sample a number");
    command.add_flag("--host-writes", options.search.hostWrites,
                     "Let the host write the variables that the chart never assigns");
    addNumber<std::uint64_t>(command, "--max-memory", options.search.bounds.mebibytes, "In MiB: 512 by default", 1);
    addNumber<std::uint64_t>(command, "--max-seconds", options.search.bounds.seconds, "30 by default", 1);
    addStubs(command, options.stubs);
}

void defineSimulate(CLI::App& command, SimulateOptions& options) {
    RunOptions& run = options.run;
    addPath(command, "CHART", run.chart, anyChart)->required();
    addNumber<std::uint64_t>(command, "--ticks", run.ticks, "Ticks to play in each run, after the script", 0, mostTicks)
        ->required();
    addNumber<std::uint64_t>(command, "--runs", options.runs, "1 by default. They are shared among the cores", 1,
                             UINT32_MAX);
    addNumber<std::uint32_t>(command, "--seed", run.seed, "Of the first run, and 1 more for each next");
    addPath(command, "--script", run.script, "A scenario to play in each run, or - for standard input");
    addNumber<unsigned>(command, "--threads", options.threads, "One for each core by default", 1, 1024);
    addFormat(command, run.format, "Tables, one JSON object, or CSV", {"text", "json", "csv"});
    addStubs(command, run.stubs);
}

void defineRename(CLI::App& command, RenameOptions& options) {
    addPath(command, "CHART", options.chart, anyChart)->required();
    command.add_option("OLD", options.oldName, "The name that it has")->required();
    command.add_option("NEW", options.newName, "The name to give it")->required();
    command.add_option("--kind", options.kind, "Where several things have the name")
        ->check(CLI::IsMember({"state", "variable", "event", "call"}));
}

void defineLayout(CLI::App& command, LayoutOptions& options) {
    addPath(command, "CHART", options.chart, anyChart)->required();
    addPath(command, "-o,--output", options.output, "A .scxml, which may be CHART itself")->required();
    command.add_flag("--force", options.force, "Replace a file that holds another chart");
}

Exit dispatch(int argc, char** argv) {
    CLI::App app("Runs TickFSM charts and exports them as C++.", "tickfsm-cli");
    app.set_version_flag("--version", TICKFSM_VERSION);
    app.require_subcommand(0, 1);

    std::function<Exit()> chosen = [&app] {
        std::cerr << app.help();
        return Exit::Unusable;
    };
    const auto add = [&]<class Options>(const char* name, const char* description, void (*define)(CLI::App&, Options&),
                                        Exit (*run)(const Options&)) {
        const auto options = std::make_shared<Options>();
        CLI::App& command = *app.add_subcommand(name, description);
        define(command, *options);
        command.callback([&chosen, options, run] { chosen = [options, run] { return run(*options); }; });
    };
    add("run", "Start a chart, play a script and then N ticks, and print the trace", defineRun, runChart);
    add("test", "Play the scenarios beside a chart, and report what they cover", defineTest, testChart);
    add("export", "Write a chart as a C++ header, as SCXML or as a diagram", defineExport, exportChart);
    add("check", "List the errors and warnings of charts", defineCheck, checkCharts);
    add("verify", "Explore every behaviour, and give a scenario for what goes wrong", defineVerify, verifyChart);
    add("simulate", "Play many runs, and print statistics", defineSimulate, simulateChart);
    add("rename", "Rename a state, variable, event or call in place, with every reference", defineRename,
        renameInChart);
    add("layout", "Place every state and route every transition", defineLayout, layOutChart);

    // These two are for the build and for the shell, whose half-typed words must not be parsed.
    if (const std::vector<std::string> words(argv + 1, argv + argc);
        !words.empty() && (words.front() == "--man-page" || words.front() == "--complete")) {
        print(words.front() == "--man-page" ? manPage(app) : completions(app, std::span(words).subspan(1)));
        return Exit::Success;
    }
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& helpOrVersion) {
        std::ostringstream text;
        app.exit(helpOrVersion, text);
        print(text.str());
        return Exit::Success;
    }
    return chosen();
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
