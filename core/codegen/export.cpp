#include "core/codegen/export.hpp"

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/codegen/cpp_text.hpp"
#include "core/codegen/delegate_stub.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace tickfsm::codegen {
namespace {

namespace fs = std::filesystem;

/// Empty where there is no file. Reading a pipe would never end.
Result<std::string> existingText(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored) ? readFile(path) : "";
}

bool isGenerated(std::string_view text) {
    return withoutByteOrderMark(text).starts_with(generatedMark);
}

} // namespace

bool isHeaderName(const fs::path& path) {
    return path.extension() == ".hpp" || path.extension() == ".h";
}

Result<void> checkNamespace(std::string_view nameSpace) {
    const std::string spaced = replaceAll(nameSpace, "::", " ");
    const std::vector<std::string_view> parts = splitWords(spaced);
    const auto isUsable = [](std::string_view part) { return isUsableIdentifier(part) && part != "std"; };
    if (join(parts, "::") != nameSpace || !std::ranges::all_of(parts, isUsable)) {
        return failure(fmt::format("'{}' cannot be a C++ namespace: write it like game::ai", nameSpace));
    }
    return {};
}

Options optionsIn(const fs::path& header) {
    const std::string old = existingText(header).value_or("");
    Options options;
    for (std::string_view rest = old; isGenerated(old) && !rest.empty();) {
        const std::vector<std::string_view> words = splitWords(takeLine(rest));
        options.nameSpace = words.size() == 3 && words[0] == "namespace" ? words[1] : options.nameSpace;
        options.withCrowd = options.withCrowd || (words.size() == 3 && words[0] == "friend");
    }
    return options;
}

bool wouldReplaceOthersWork(const fs::path& path, std::string_view text) {
    const Result<std::string> old = existingText(path);
    return !old || !(old->empty() || *old == text || isGenerated(*old));
}

Result<void> writeIfChanged(const fs::path& path, std::string_view text) {
    return existingText(path) == text ? Result<void>{} : writeFile(path, text);
}

Result<bool> writeDelegateStub(const compiler::Program& program, const Options& options, const fs::path& stub,
                               const fs::path& header) {
    std::error_code ignored;
    if (fs::exists(stub, ignored)) {
        return false;
    }
    const fs::path relative = fs::proximate(header, fs::absolute(stub, ignored).parent_path(), ignored);
    const std::string included = replaceAll(toUtf8(relative), toUtf8(fs::path("/").make_preferred()), "/");
    if (included != printable(included) || included.find('"') != std::string::npos) {
        return failure(fmt::format("C++ cannot include '{}': choose a plainer name for the header", included));
    }
    return writeFile(stub, generateDelegateStub(program, options, included)).map([] { return true; });
}

} // namespace tickfsm::codegen
