#include "core/base/text.hpp"
#include "core/xml/rewrite.hpp"
#include "tests/support/random_chart.hpp"

#include <gmock/gmock.h>

namespace tickfsm::test {
namespace {

using testing::HasSubstr;

std::string utf16(std::u16string_view text, bool isLittleEndian) {
    std::string bytes;
    for (const char16_t unit : text) {
        const char low = static_cast<char>(unit & 0xFFU);
        const char high = static_cast<char>(unit >> 8U);
        bytes += {isLittleEndian ? low : high, isLittleEndian ? high : low};
    }
    return bytes;
}

/// Changes each element with this name. The result must parse, with as many children in its root.
std::string changed(std::string_view file, std::string_view name, const xml::Draft::Visit& change) {
    const xml::Document document = xml::rewrite(xml::parse(file).value(), [&](xml::Draft& element) {
        if (element->name->local == name) {
            change(element);
        }
    });
    std::string bytes = xml::serialize(document).value();
    EXPECT_EQ(xml::parse(bytes).value().root->children.size(), document.root->children.size());
    return bytes;
}

std::string withNewChild(std::string_view file, std::string_view parent) {
    return changed(file, parent, [](xml::Draft& element) { element.append({{"n"}, {{{"k"}, "v"}}}); });
}

TEST(Xml, SavesEveryByte) {
    for (const std::string& file : std::vector<std::string>{
             "<a/>",
             "\xEF\xBB\xBF<?xml version='1.0'?>\r\n<!-- c -->\r\n<a/>\r\n<!-- end -->",
             "<a  x = 'y' >\r\n\t<b></b >&amp;<![CDATA[<c/>]]><?pi?></a>",
             "<?xml version='1.0' encoding='ISO-8859-1'?><a x='\xE9'/>",
             "<?xml version='1.0' encoding='windows-1252'?><a x='\x80'/>",
             "<?xml version='1.0' encoding='Shift_JIS'?><a x='\x93\xFA\x96\x7B'/>",
             "<!DOCTYPE a [<!ENTITY e '<b><c/></b><b/>'>]><a> &e; <d/>&e;</a>",
             utf16(u"\uFEFF<?xml version='1.0' encoding='UTF-16'?><a x='é\U0001F600'/>", true),
             utf16(u"\uFEFF<a/>", false),
         }) {
        EXPECT_EQ(xml::parse(file).and_then(xml::serialize), file);
    }
}

TEST(Xml, ReadsAndWritesInTheFilesEncoding) {
    const std::string_view file = "<?xml version='1.0' encoding='windows-1252'?><a x='\x80'/>";
    EXPECT_EQ(xml::parse(file).value().root->value({"x"}), "€");
    EXPECT_THAT(changed(file, "a", [](xml::Draft& a) { a.set({"x"}, "éЖ"); }), HasSubstr("x='\xE9&#1046;'"));
    EXPECT_EQ(changed(utf16(u"\uFEFF<a/>", false), "a", [](xml::Draft& a) { a.set({"x"}, "Ж"); }),
              utf16(u"\uFEFF<a x=\"Ж\"/>", false));
}

TEST(Xml, AValueStaysText) {
    const std::string value = "\"'<&>\t\r\n]]>";
    for (const std::string_view file : {"<a x='1'/>", "<a x=\"1\"/>", "<a/>"}) {
        const std::string saved = changed(file, "a", [&](xml::Draft& a) { a.set({"x"}, value); });
        EXPECT_EQ(xml::parse(saved).value().root->value({"x"}), value);
    }
    EXPECT_THROW(changed("<a/>", "a", [](xml::Draft& a) { a.set({"x"}, "\x01"); }), xml::NotEditable);
}

TEST(Xml, NewTextFollowsTheFilesStyle) {
    EXPECT_EQ(withNewChild("<a x='1'>\r\n\t<b />\r\n</a>", "b"),
              "<a x='1'>\r\n\t<b>\r\n\t\t<n k='v' />\r\n\t</b>\r\n</a>");
    EXPECT_EQ(withNewChild("<a>\n    <b/> <!-- of\nb -->\n</a>", "a"),
              "<a>\n    <b/> <!-- of\nb -->\n    <n k=\"v\"/>\n</a>");
    EXPECT_EQ(withNewChild("<a>\n <b><c/></b>\n</a>", "b"), "<a>\n <b><c/><n k=\"v\"/></b>\n</a>");
    EXPECT_EQ(withNewChild("<a/>\n", "a"), "<a>\n  <n k=\"v\"/>\n</a>\n");
    EXPECT_EQ(changed("<a x='1'\n   y='2'/>", "a", [](xml::Draft& a) { a.set({"z"}, "3"); }),
              "<a x='1'\n   y='2'\n   z='3'/>");
}

TEST(Xml, UsesTheFilesPrefixOrDeclaresOne) {
    const auto add = [](xml::Draft& b) { b.set({"k", "urn:x", "x"}, "v"); };
    EXPECT_EQ(changed("<a xmlns:my='urn:x'><b/></a>", "b", add), "<a xmlns:my='urn:x'><b my:k='v'/></a>");
    EXPECT_EQ(changed("<a><b/></a>", "b", add), R"(<a xmlns:x="urn:x"><b x:k="v"/></a>)");
    EXPECT_EQ(changed("<a xmlns:x='other'><b/></a>", "b", add),
              "<a xmlns:x='other' xmlns:x_='urn:x'><b x_:k='v'/></a>");
}

TEST(Xml, RemovingLeavesCommentsAndNeighbours) {
    const auto withoutB = [](std::string_view file) { return changed(file, "b", &xml::Draft::remove); };
    EXPECT_EQ(withoutB("<a>\n  <!-- c -->\n  <b/>\n  <b/>\n  <c/>\n</a>"), "<a>\n  <!-- c -->\n  <c/>\n</a>");
    EXPECT_EQ(withoutB("<a>\n  <c/>\n  <b/> <!-- c -->\n</a>"), "<a>\n  <c/>\n  <!-- c -->\n</a>");
    EXPECT_EQ(withoutB("<a>\n  <b/>\n</a>"), "<a/>");
}

TEST(Xml, RefusesAnEditThatSavingWouldLose) {
    const std::string_view file = "<!DOCTYPE a [<!ENTITY e '<b/>'>]><a>&e;</a>";
    EXPECT_THROW(changed(file, "b", [](xml::Draft& b) { b.set({"x"}, "1"); }), xml::NotEditable);
    EXPECT_THROW(changed(file, "b", &xml::Draft::remove), xml::NotEditable);
    EXPECT_THAT(withNewChild(file, "a"), HasSubstr("&e;<n"));
}

TEST(Xml, ReadsNothingOutsideTheFileAndLimitsEntities) {
    EXPECT_THAT(xml::parse("<!DOCTYPE a [<!ENTITY e SYSTEM 'other.xml'>]><a>&e;</a>").error().message,
                HasSubstr("another file"));
    EXPECT_THAT(xml::parse("<!DOCTYPE a SYSTEM 'a.dtd'><a>&e;</a>").error().message, HasSubstr("not declared"));
    std::string entities = "<!ENTITY e0 'xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx'>";
    for (int level = 1; level <= 30; ++level) {
        entities +=
            replaceAll("<!ENTITY e" + std::to_string(level) + " '&p;&p;'>", "&p", "&e" + std::to_string(level - 1));
    }
    EXPECT_THAT(xml::parse("<!DOCTYPE a [" + entities + "]><a>&e30;</a>").error().message,
                HasSubstr("entities expand"));
}

TEST(ChunkedList, BehavesAsAVectorAndLeavesItsCopiesAlone) {
    Dice dice(1);
    xml::ChunkedList<int> list;
    std::vector<int> expected;
    std::vector<std::pair<xml::ChunkedList<int>, std::vector<int>>> versions;
    for (int step = 0; step < 4000; ++step) {
        const std::uint32_t index = dice.below(expected.size() + 1);
        if (index == expected.size() || (step < 2000 && !dice.oneIn(4))) {
            list.insert(index, step);
            expected.insert(expected.begin() + index, step);
        } else if (dice.oneIn(3)) {
            list.set(index, expected[index] = step);
        } else {
            list.erase(index);
            expected.erase(expected.begin() + index);
        }
        if (step % 50 == 0) {
            versions.emplace_back(list, expected);
        }
    }
    for (const auto& [old, itsItems] : versions) {
        EXPECT_TRUE(std::ranges::equal(old, itsItems));
    }
}

TEST(Xml, FindsAPlaceInAValueHoweverItIsSpelt) {
    const xml::Document document = xml::parse("<a x='é&#233;&#x20AC;&lt;!?'/>").value();
    const std::size_t offset = document.root->value({"x"}).find('!');
    EXPECT_EQ(xml::locate(document, {{document.root->key, "x", offset}})[0].column, 26);
}

} // namespace
} // namespace tickfsm::test
