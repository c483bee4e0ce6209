#pragma once

#include "core/base/diagnostic.hpp"

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

namespace tickfsm {

std::string toUtf8(const std::filesystem::path& path);

/// Both refuse more than `limits::fileMiB`.
Result<std::string> readFile(const std::filesystem::path& path);
Result<std::string> readStream(std::FILE* stream);

/// Replaces the file whole or not at all. Keeps its permissions, and writes through a symbolic link.
Result<void> writeFile(const std::filesystem::path& path, std::string_view bytes);

} // namespace tickfsm
