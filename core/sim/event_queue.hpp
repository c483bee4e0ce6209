#pragma once

#include "core/base/numbers.hpp"
#include "core/expr/code.hpp"

#include <algorithm>
#include <span>
#include <vector>

namespace tickfsm::sim {

/// Events in the order in which they are due, and then in the order of their sending. They lie in one list of values,
/// which keeps its memory.
class EventQueue {
public:
    struct Event {
        Duration due;
        expr::StringId id;
        expr::StringId name;
        std::span<const expr::Value> fields;
    };

    explicit EventQueue(std::size_t fieldCount = 0) : stride_(header + fieldCount) {}

    [[nodiscard]] bool empty() const { return first_ == values_.size(); }
    [[nodiscard]] std::size_t size() const { return (values_.size() - first_) / stride_; }

    [[nodiscard]] Event operator[](std::size_t index) const {
        const std::span entry = std::span(values_).subspan(first_ + (index * stride_), stride_);
        return {Duration(static_cast<Duration::rep>(entry[0])), static_cast<expr::StringId>(entry[1]),
                static_cast<expr::StringId>(entry[2]), entry.subspan(header)};
    }

    /// Fields that are not given are 0.
    void push(const Event& event) {
        std::size_t index = size();
        while (index > 0 && (*this)[index - 1].due > event.due) {
            --index;
        }
        const auto entry = values_.insert(at(index), stride_, 0);
        entry[0] = static_cast<expr::Value>(event.due.count());
        entry[1] = event.id;
        entry[2] = event.name;
        std::ranges::copy(event.fields, entry + header);
    }

    void pop() {
        first_ += stride_;
        if (2 * first_ >= values_.size()) {
            values_.erase(values_.begin(), at(0));
            first_ = 0;
        }
    }

    void cancel(expr::StringId id) {
        std::size_t kept = 0;
        for (std::size_t index = 0; index < size(); ++index) {
            if ((*this)[index].id != id && kept++ != index) {
                std::copy(at(index), at(index + 1), at(kept - 1));
            }
        }
        values_.erase(at(kept), values_.end());
    }

    void clear() {
        values_.clear();
        first_ = 0;
    }

private:
    static constexpr std::size_t header = 3;

    std::vector<expr::Value>::iterator at(std::size_t index) {
        return values_.begin() + static_cast<std::ptrdiff_t>(first_ + (index * stride_));
    }

    std::size_t stride_;
    std::size_t first_ = 0;
    std::vector<expr::Value> values_;
};

} // namespace tickfsm::sim
