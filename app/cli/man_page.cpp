#include "app/cli/describing.hpp"
#include "core/base/text.hpp"

#include <fmt/format.h>

namespace tickfsm::cli {
namespace {

constexpr std::string_view page = R"(.TH TICKFSM\-CLI 1 "" "TickFSM {version}" "User Commands"
.nh
.ad l
.SH NAME
tickfsm\-cli \- run, check and export state machines
.SH SYNOPSIS
.B tickfsm\-cli
.I COMMAND
.RI [ ARGUMENT ...]
.SH DESCRIPTION
{description}
It needs no display.
Messages go to standard error.
.SH OPTIONS
{options}.SH COMMANDS
Each takes \fB\-\-help\fR too.
{commands}.SH EXIT STATUS
.TP
.B 0
Success
.TP
.B 1
An expectation, an invariant or a check failed, or the machine faulted
.TP
.B 2
Wrong usage or unusable input
.TP
.B 3
The chart uses something that does not run
.TP
.B 130
A search or a simulation was interrupted
.SH EXAMPLES
.nf
tickfsm\-cli run guard.scxml \-\-ticks 10 \-\-explain
tickfsm\-cli export guard.scxml \-o guard.hpp
.fi
.SH SEE ALSO
.BR tickfsm (1),
whose Help menu has the whole manual.
)";

std::string escaped(const std::string& text) {
    return replaceAll(replaceAll(text, "\\", "\\e"), "-", "\\-");
}

/// `\&` keeps a full stop at its start from being read as a request.
std::string line(const std::string& text) {
    return "\\&" + escaped(text);
}

/// Such as `--ticks N`, or `CHART...`.
std::string usageOf(const CLI::Option& option, const std::string& names) {
    if (option.get_positional()) {
        return fmt::format(R"(\fI{}\fR{})", escaped(names), option.get_expected_max() > 1 ? "..." : "");
    }
    const std::vector<std::string> choices = choicesOf(option);
    const std::string value = choices.empty() ? option.get_type_name() : fmt::to_string(fmt::join(choices, "|"));
    return fmt::format(R"(\fB{}\fR)", escaped(names)) +
           (option.get_expected_min() > 0 ? fmt::format(R"( \fI{}\fR)", escaped(value)) : "");
}

std::string entryOf(const CLI::Option& option) {
    return fmt::format(".TP\n{}\n{}\n", usageOf(option, replaceAll(option.get_name(false, true), ",", ", ")),
                       line(option.get_description()));
}

std::string sectionOf(const CLI::App& command) {
    std::string synopsis;
    std::string entries;
    for (const CLI::Option* option : command.get_options()) {
        if (option != command.get_help_ptr()) {
            const std::string usage = replaceAll(usageOf(*option, option->get_name()), " ", "\\ ");
            synopsis += option->get_required() ? ' ' + usage : " [" + usage + ']';
            entries += entryOf(*option);
        }
    }
    return fmt::format(".SS {0}\n\\fBtickfsm\\-cli {0}\\fR{1}\n.PP\n{2}.\n{3}", command.get_name(), synopsis,
                       line(command.get_description()), entries);
}

} // namespace

std::string manPage(const CLI::App& program) {
    std::string options;
    for (const CLI::Option* option : program.get_options()) {
        options += entryOf(*option);
    }
    std::string commands;
    for (const CLI::App* command : program.get_subcommands({})) {
        commands += sectionOf(*command);
    }
    return fmt::format(page, fmt::arg("version", TICKFSM_VERSION),
                       fmt::arg("description", line(program.get_description())), fmt::arg("options", options),
                       fmt::arg("commands", commands));
}

} // namespace tickfsm::cli
