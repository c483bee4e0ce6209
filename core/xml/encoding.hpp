// The tree keeps its text as UTF-8. These convert from and to a file's own encoding.
#pragma once

#include "core/base/diagnostic.hpp"

#include <string>
#include <string_view>

namespace tickfsm::xml {

/// The encoding that the file declares, by a name that says its byte order too.
Result<std::string> encodingOf(std::string_view bytes);

Result<std::string> decode(std::string_view bytes, const std::string& encoding);

/// A character that the encoding lacks becomes a character reference.
Result<std::string> encode(std::string text, const std::string& encoding);

} // namespace tickfsm::xml
