// Finding the elements of a document again after another program has changed its file.
#include "core/xml/tree.hpp"

#include <unordered_map>

namespace tickfsm::xml {
namespace {

/// Elements wait here, each for one that is like it.
class Candidates {
public:
    void add(std::string likeness, const Element& element) { waiting_[std::move(likeness)].push_back(&element); }

    const Element* take(const std::string& likeness) {
        const auto found = waiting_.find(likeness);
        if (found == waiting_.end() || found->second.taken == found->second.size()) {
            return nullptr;
        }
        return found->second[found->second.taken++];
    }

private:
    struct Queue : std::vector<const Element*> {
        std::size_t taken = 0;
    };

    std::unordered_map<std::string, Queue> waiting_;
};

bool hasId(const Element& element) {
    return !element.value({"id"}).empty();
}

std::string likenessOf(const Element& element) {
    return element.name->local + ' ' + std::string(element.value({hasId(element) ? "id" : "event"}));
}

void addThoseWithIds(const Element& parent, Candidates& named) {
    for (const ElementPtr& child : parent.children) {
        if (hasId(*child)) {
            named.add(likenessOf(*child), *child);
        }
        addThoseWithIds(*child, named);
    }
}

ElementPtr matched(const Element& element, const Element* earlier, Candidates& named) {
    auto copy = std::make_shared<Element>(element);
    Candidates unnamed;
    if (earlier != nullptr) {
        copy->key = earlier->key;
        for (const ElementPtr& child : earlier->children) {
            if (!hasId(*child)) {
                unnamed.add(likenessOf(*child), *child);
            }
        }
    }
    copy->children = {};
    for (const ElementPtr& child : element.children) {
        copy->children.append(matched(*child, (hasId(*child) ? named : unnamed).take(likenessOf(*child)), named));
    }
    return copy;
}

} // namespace

Document withKeysOf(const Document& earlier, Document document) {
    Candidates named;
    addThoseWithIds(*earlier.root, named);
    document.root = matched(*document.root, earlier.root.get(), named);
    return document;
}

} // namespace tickfsm::xml
