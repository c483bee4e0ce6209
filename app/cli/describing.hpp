// The manual page and shell completion are read from the definitions that parse the command line, so cannot go stale.
#pragma once

#include <CLI/CLI.hpp>

#include <span>
#include <string>
#include <vector>

namespace tickfsm::cli {

/// The values that it allows, if it lists them.
std::vector<std::string> choicesOf(const CLI::Option& option);

/// In roff.
std::string manPage(const CLI::App& program);

/// What may stand for the last of `words`, which follow the program's name. Each line has a word, a tab and what it
/// means. There are none where the shell should offer files.
std::string completions(const CLI::App& program, std::span<const std::string> words);

} // namespace tickfsm::cli
