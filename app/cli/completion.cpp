#include "app/cli/describing.hpp"

#include <sstream>

namespace tickfsm::cli {

/// CLI11 tells them only as part of the type's name: `TEXT:{text,json}`.
std::vector<std::string> choicesOf(const CLI::Option& option) {
    const std::string type = option.get_type_name();
    const std::size_t brace = type.find('{');
    std::istringstream list(brace == std::string::npos ? "" : type.substr(brace + 1, type.find('}') - brace - 1));
    std::vector<std::string> choices;
    for (std::string choice; std::getline(list, choice, ',');) {
        choices.push_back(choice);
    }
    return choices;
}

std::string completions(const CLI::App& program, std::span<const std::string> words) {
    const std::string begun = words.empty() ? "" : words.back();
    const std::span before = words.first(words.empty() ? 0 : words.size() - 1);
    const auto named = program.get_subcommands(
        [before](const CLI::App* each) { return !before.empty() && each->get_name() == before.front(); });
    const CLI::App& command = named.empty() ? program : *named.front();
    const CLI::Option* previous =
        !before.empty() && before.back().starts_with('-') ? command.get_option_no_throw(before.back()) : nullptr;

    std::string lines;
    const auto offer = [&](const std::string& word, const std::string& meaning) {
        lines += word.starts_with(begun) ? word + '\t' + meaning + '\n' : "";
    };
    if (previous != nullptr && previous->get_expected_min() > 0) {
        for (const std::string& choice : choicesOf(*previous)) {
            offer(choice, previous->get_description());
        }
    } else if (begun.starts_with('-')) {
        for (const CLI::Option* option : command.get_options()) {
            offer(option->get_name(), option->get_description());
        }
    } else {
        for (const CLI::App* each : command.get_subcommands({})) {
            offer(each->get_name(), each->get_description());
        }
    }
    return lines;
}

} // namespace tickfsm::cli
