#pragma once

#include <cstddef>
#include <iterator>
#include <memory>
#include <utility>
#include <vector>

namespace tickfsm::xml {

/// A list whose copies share their items in chunks, so that a changed copy of a long list costs little memory.
template <class T>
class ChunkedList {
    using Chunk = std::vector<T>;
    using Chunks = std::vector<std::shared_ptr<Chunk>>;

public:
    class Iterator {
    public:
        using value_type = T;
        using difference_type = std::ptrdiff_t;

        Iterator() = default;
        explicit Iterator(Chunks::const_iterator chunk) : chunk_(chunk) {}

        const T& operator*() const { return (**chunk_)[offset_]; }
        Iterator& operator++() {
            if (++offset_ == (*chunk_)->size()) {
                ++chunk_;
                offset_ = 0;
            }
            return *this;
        }
        Iterator operator++(int) {
            const Iterator before = *this;
            ++*this;
            return before;
        }
        bool operator==(const Iterator&) const = default;

    private:
        Chunks::const_iterator chunk_;
        std::size_t offset_ = 0;
    };

    [[nodiscard]] Iterator begin() const { return Iterator(chunks_.begin()); }
    [[nodiscard]] Iterator end() const { return Iterator(chunks_.end()); }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] std::size_t size() const { return size_; }

    const T& operator[](std::size_t index) const {
        const auto [chunk, offset] = locate(index);
        return (*chunks_[chunk])[offset];
    }

    void set(std::size_t index, T item) {
        const auto [chunk, offset] = locate(index);
        own(chunk)[offset] = std::move(item);
    }

    void append(T item) {
        if (empty() || chunks_.back()->size() >= chunkSize) {
            chunks_.push_back(std::make_shared<Chunk>());
        }
        own(chunks_.size() - 1).push_back(std::move(item));
        ++size_;
    }

    void insert(std::size_t index, T item) {
        if (index == size_) {
            append(std::move(item));
            return;
        }
        const auto [chunk, offset] = locate(index);
        Chunk& items = own(chunk);
        items.insert(at(items, offset), std::move(item));
        ++size_;
        if (items.size() == 2 * chunkSize) {
            chunks_.insert(at(chunks_, chunk + 1), std::make_shared<Chunk>(at(items, chunkSize), items.end()));
            items.resize(chunkSize);
        }
    }

    void erase(std::size_t index) {
        const auto [chunk, offset] = locate(index);
        Chunk& items = own(chunk);
        items.erase(at(items, offset));
        --size_;
        if (items.empty()) {
            chunks_.erase(at(chunks_, chunk));
        }
    }

private:
    static constexpr std::size_t chunkSize = 128;

    static auto at(auto& vector, std::size_t index) { return vector.begin() + static_cast<std::ptrdiff_t>(index); }

    [[nodiscard]] std::pair<std::size_t, std::size_t> locate(std::size_t index) const {
        std::size_t chunk = 0;
        for (; index >= chunks_[chunk]->size(); ++chunk) {
            index -= chunks_[chunk]->size();
        }
        return {chunk, index};
    }

    Chunk& own(std::size_t chunk) {
        if (chunks_[chunk].use_count() > 1) {
            chunks_[chunk] = std::make_shared<Chunk>(*chunks_[chunk]);
        }
        return *chunks_[chunk];
    }

    Chunks chunks_;
    std::size_t size_ = 0;
};

} // namespace tickfsm::xml
