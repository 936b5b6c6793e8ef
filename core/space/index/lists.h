#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace ks::index {

/// Numbered lists, stored end to end.
template <typename Item>
struct Lists {
    std::vector<std::uint32_t> starts{0};
    std::vector<Item> items;

    std::uint32_t size() const { return starts.size() - 1; }
    std::span<const Item> operator[](std::size_t i) const
    {
        return {items.data() + starts[i], starts[i + 1] - starts[i]};
    }
    /// Makes a list of the items that were appended since the last one.
    void close() { starts.push_back(items.size()); }
    std::size_t bytes() const { return starts.size() * sizeof(std::uint32_t) + items.size() * sizeof(Item); }
};

/// Lists of 64-bit items, of which equal ones get the same number.
template <typename Item>
class ListSet {
public:
    explicit ListSet(std::size_t expected = 8) : m_slots(std::bit_ceil(2 * expected + 2), vacant) {}

    std::uint32_t add(std::span<const Item> list)
    {
        const std::size_t slot = find(list);
        if (m_slots[slot] != vacant)
            return m_slots[slot];
        m_slots[slot] = m_lists.size();
        m_lists.items.insert(m_lists.items.end(), list.begin(), list.end());
        m_lists.close();
        if (m_lists.size() > m_slots.size() / 2)
            grow();
        return m_lists.size() - 1;
    }

    Lists<Item> take() { return std::move(m_lists); }
    std::size_t bytes() const { return m_lists.bytes() + m_slots.size() * sizeof(std::uint32_t); }

private:
    static constexpr std::uint32_t vacant = UINT32_MAX;

    std::size_t find(std::span<const Item> list) const
    {
        std::uint64_t hash = 0;
        for (const Item& item : list)
            hash = (std::rotl(hash, 23) ^ std::bit_cast<std::uint64_t>(item)) * 0x9E3779B97F4A7C15;
        std::size_t slot = hash >> (64 - std::countr_zero(m_slots.size()));
        while (m_slots[slot] != vacant && !std::ranges::equal(m_lists[m_slots[slot]], list))
            slot = (slot + 1) & (m_slots.size() - 1);
        return slot;
    }

    void grow()
    {
        m_slots.assign(m_slots.size() * 4, vacant);
        for (std::uint32_t number = 0; number < m_lists.size(); ++number)
            m_slots[find(m_lists[number])] = number;
    }

    Lists<Item> m_lists;
    std::vector<std::uint32_t> m_slots;
};

} // namespace ks::index
