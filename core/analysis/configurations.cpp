#include "core/analysis/configurations.hpp"

#include <array>
#include <bit>
#include <span>

namespace tickfsm::analysis {
namespace {

/// At most two thirds are taken.
std::size_t slotsNeededFor(std::size_t count) {
    return count + (count / 2) + 1;
}

} // namespace

std::size_t Configurations::slotOf(std::string_view configuration, std::size_t hash) const {
    for (std::size_t slot = hash;; ++slot) {
        slot &= idMask();
        const std::uint32_t held = slots_[slot];
        if (held == 0 || ((held & ~idMask()) == markOf(hash) && (*this)[(held & idMask()) - 1] == configuration)) {
            return slot;
        }
    }
}

std::uint32_t Configurations::find(std::string_view configuration) const {
    return (slots_[slotOf(configuration, hashOf(configuration))] & idMask()) - 1;
}

std::uint32_t Configurations::add(std::string_view configuration, std::size_t hash, std::uint32_t parent) {
    if (slotsNeededFor(size()) >= slots_.size()) {
        grow();
    }
    std::uint32_t& slot = slots_[slotOf(configuration, hash)];
    if (slot != 0) {
        return (slot & idMask()) - 1;
    }
    pages_.back().add(configuration);
    parents_.push_back(parent);
    slot = markOf(hash) | size();
    if (pages_.back().size() == pageSize) {
        // A copy has no room to spare, and the page that is being filled keeps its own.
        inFullPages_ += pages_.insert(pages_.end() - 1, ByteStrings(pages_.back()))->memory();
        pages_.back().clear();
    }
    return size() - 1;
}

void Configurations::grow() {
    const std::size_t count = 2 * slots_.size();
    slots_ = std::vector<std::uint32_t>();
    slots_.resize(count);
    std::uint32_t id = 0;
    std::array<std::size_t, pageSize> hashes{};
    for (const ByteStrings& page : pages_) {
        for (std::size_t index = 0; index < page.size(); ++index) {
            expect(hashes.at(index) = hashOf(page[index]));
        }
        for (const std::size_t hash : std::span(hashes).first(page.size())) {
            std::size_t slot = hash & idMask();
            while (slots_[slot] != 0) {
                slot = (slot + 1) & idMask();
            }
            slots_[slot] = markOf(hash) | ++id;
        }
    }
}

std::size_t Configurations::bytes() const {
    const std::size_t count = size();
    const std::size_t slots = std::bit_ceil(slotsNeededFor(count + (count / 64)));
    // The lists of pages and blocks come to under a byte more for each.
    return inFullPages_ + pages_.back().memory() + count + ((count + slots) * sizeof(std::uint32_t));
}

} // namespace tickfsm::analysis
