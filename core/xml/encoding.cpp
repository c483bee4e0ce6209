#include "core/xml/encoding.hpp"

#include "core/base/text.hpp"

#include <expat.h>
#include <fmt/core.h>
#include <iconv.h>

#include <array>
#include <cerrno>
#include <cstdint>

namespace tickfsm::xml {
namespace {

constexpr const char* utf8 = "UTF-8";

class Converter {
public:
    Converter(const std::string& from, const std::string& to) : handle_(iconv_open(to.c_str(), from.c_str())) {}
    ~Converter() {
        if (isOpen()) {
            iconv_close(handle_);
        }
    }
    Converter(const Converter&) = delete;
    Converter& operator=(const Converter&) = delete;

    [[nodiscard]] bool isOpen() const { return reinterpret_cast<std::intptr_t>(handle_) != -1; }

    /// Appends as much as can be converted, and returns the rest.
    std::string_view convert(std::string_view input, std::string& output) {
        char* next = const_cast<char*>(std::to_address(input.begin())); // iconv only reads it.
        std::size_t left = input.size();
        std::array<char, 4096> block{};
        for (bool full = true; full;) {
            char* end = block.data();
            std::size_t room = block.size();
            full = iconv(handle_, &next, &left, &end, &room) == static_cast<std::size_t>(-1) && errno == E2BIG;
            output.append(block.data(), end);
        }
        return input.substr(input.size() - left);
    }

private:
    iconv_t handle_;
};

tl::unexpected<Diagnostic> unknown(const std::string& encoding) {
    return failure(fmt::format("the encoding '{}' is not known: save the file as UTF-8", encoding), {1, 1});
}

tl::unexpected<Diagnostic> mismatch(const std::string& encoding, Position position) {
    return failure(fmt::format("this is not {} text: correct the declared encoding", encoding), position);
}

} // namespace

Result<std::string> encodingOf(std::string_view bytes) {
    // expat does not tell the byte order that it read, and saving needs it. The first '<' shows it.
    const std::string_view start = bytes.substr(0, 4);
    if (const std::size_t zero = start.find('\0'); zero != std::string_view::npos) {
        return zero % 2 == 0 ? "UTF-16BE" : "UTF-16LE";
    }
    std::string encoding = utf8;
    XML_Parser parser = XML_ParserCreate(nullptr);
    XML_SetUserData(parser, &encoding);
    XML_SetXmlDeclHandler(parser, [](void* found, const char*, const char* declared, int) {
        if (declared != nullptr) {
            *static_cast<std::string*>(found) = declared;
        }
    });
    const std::string_view declaration = bytes.substr(0, bytes.find('>') + 1);
    XML_Parse(parser, declaration.data(), static_cast<int>(declaration.size()), XML_FALSE);
    const bool misdeclared = XML_GetErrorCode(parser) == XML_ERROR_INCORRECT_ENCODING;
    XML_ParserFree(parser);
    if (misdeclared) {
        return mismatch(encoding, {1, 1});
    }
    return encoding;
}

Result<std::string> decode(std::string_view bytes, const std::string& encoding) {
    if (encoding == utf8) {
        return std::string(bytes);
    }
    Converter converter(encoding, utf8);
    if (!converter.isOpen()) {
        return unknown(encoding);
    }
    std::string text;
    if (!converter.convert(bytes, text).empty()) {
        Position position{.line = 1, .column = 1};
        position.advance(withoutByteOrderMark(text));
        return mismatch(encoding, position);
    }
    return text;
}

Result<std::string> encode(std::string text, const std::string& encoding) {
    if (encoding == utf8) {
        return text;
    }
    Converter converter(utf8, encoding);
    if (!converter.isOpen()) {
        return unknown(encoding);
    }
    std::string bytes;
    for (std::string_view rest = converter.convert(text, bytes); !rest.empty(); rest = converter.convert(rest, bytes)) {
        converter.convert(fmt::format("&#{};", std::uint32_t{takeCharacter(rest)}), bytes);
    }
    return bytes;
}

} // namespace tickfsm::xml
