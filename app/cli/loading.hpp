// Reading a command's chart. Whatever is wrong goes to standard error, and the result is the exit status.
#pragma once

#include "app/cli/commands.hpp"
#include "core/compile/program.hpp"

#include <functional>

namespace tickfsm::cli {

Exit report(const std::filesystem::path& file, const Diagnostic& problem, Exit status = Exit::Unusable);
Exit report(const std::filesystem::path& file, const Diagnostics& problems);

/// Whether writing `output` would replace the diagram that the chart is imported from. If so, that is reported.
bool isTheDiagram(const std::filesystem::path& output, const std::filesystem::path& chart);

/// Is told of errors and warnings. `structure` is null for those of reading the file.
using OnProblems = std::function<void(const std::filesystem::path& file, const model::Structure* structure,
                                      const Diagnostics& problems)>;
void printProblems(const std::filesystem::path& file, const model::Structure* structure, const Diagnostics& problems);

tl::expected<model::Chart, Exit> loadChart(const std::filesystem::path& file, const OnProblems& tell = printProblems);
tl::expected<compiler::Program, Exit> loadProgram(const std::filesystem::path& file, bool stubs,
                                                  const OnProblems& tell = printProblems);

} // namespace tickfsm::cli
