#pragma once

#include "core/space/row_source.h"

namespace ks {

/// Configs packed into about a byte a dimension, so that millions fit in memory.
class ConfigList {
public:
    explicit ConfigList(std::shared_ptr<const KernelSpec> spec);

    const std::shared_ptr<const KernelSpec>& spec() const { return m_spec; }
    std::size_t size() const { return m_size; }
    void add(const Config& config);
    void get(std::size_t index, Config& config) const;
    /// Comparing two of these compares the configs in canonical order.
    std::string_view bytes(std::size_t index) const { return {m_bytes.data() + index * m_stride, m_stride}; }
    /// 0, 1, 2, ... rearranged so that the configs are in canonical order.
    std::vector<std::uint32_t> canonicalOrder() const;
    /// The configs at these indices.
    ConfigList reordered(std::span<const std::uint32_t> order) const;

private:
    std::shared_ptr<const KernelSpec> m_spec;
    std::vector<int> m_widths;
    std::size_t m_stride = 0;
    std::size_t m_size = 0;
    std::string m_bytes;
};

/// These distinct configs, in this order.
Rows explicitRows(ConfigList configs);

} // namespace ks
