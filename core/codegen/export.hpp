// Putting generated code on disk without harming what people wrote.
#pragma once

#include "core/codegen/header.hpp"

#include <filesystem>

namespace tickfsm::codegen {

bool isHeaderName(const std::filesystem::path& path);

/// Fails unless `nameSpace` is empty or usable identifiers joined by `::`.
Result<void> checkNamespace(std::string_view nameSpace);

/// The namespace and the crowd of an earlier export to this file, if there was one.
Options optionsIn(const std::filesystem::path& header);

/// Whether writing `text` there would replace something else that TickFSM did not generate.
bool wouldReplaceOthersWork(const std::filesystem::path& path, std::string_view text);

/// Leaves an identical file untouched, so that builds do not start again.
Result<void> writeIfChanged(const std::filesystem::path& path, std::string_view text);

/// Writes a delegate to fill in, unless the file exists. Says whether it did.
Result<bool> writeDelegateStub(const compiler::Program& program, const Options& options,
                               const std::filesystem::path& stub, const std::filesystem::path& header);

} // namespace tickfsm::codegen
