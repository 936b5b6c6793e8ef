#include "core/space/config_list.h"

#include <algorithm>
#include <bit>
#include <mutex>
#include <numeric>

namespace ks {
namespace {

class ExplicitRows : public RowSource {
public:
    explicit ExplicitRows(ConfigList configs) : m_configs(std::move(configs)) {}

    const std::shared_ptr<const KernelSpec>& spec() const override { return m_configs.spec(); }
    Count count() const override { return m_configs.size(); }

    void visit(const Count& first, const std::function<bool(const Config&)>& visitor) const override
    {
        Config config;
        for (std::uint64_t row = first.clamped(); row < m_configs.size(); ++row) {
            m_configs.get(row, config);
            if (!visitor(config))
                return;
        }
    }

    std::optional<Count> rowOf(const Config& config) const override
    {
        if (config.size() != spec()->dimensions.size())
            return std::nullopt;
        std::call_once(m_ordered, [this] { m_order = m_configs.canonicalOrder(); });
        ConfigList wanted(spec());
        wanted.add(config);
        const auto bytesOf = [this](std::uint32_t row) { return m_configs.bytes(row); };
        const auto found = std::ranges::equal_range(m_order, wanted.bytes(0), {}, bytesOf);
        return found.empty() ? std::nullopt : std::optional<Count>(found.front());
    }

private:
    ConfigList m_configs;
    mutable std::once_flag m_ordered;
    mutable std::vector<std::uint32_t> m_order;
};

} // namespace

ConfigList::ConfigList(std::shared_ptr<const KernelSpec> spec) : m_spec(std::move(spec))
{
    m_widths.reserve(m_spec->dimensions.size());
    for (const Dimension& dimension : m_spec->dimensions) {
        m_widths.push_back(static_cast<int>(std::bit_width(dimension.values.size() - 1) + 7) / 8);
        m_stride += m_widths.back();
    }
}

void ConfigList::add(const Config& config)
{
    for (std::size_t i = 0; i < m_widths.size(); ++i) {
        for (int byte = m_widths[i] - 1; byte >= 0; --byte)
            m_bytes += static_cast<char>(config[i] >> 8 * byte);
    }
    ++m_size;
}

void ConfigList::get(std::size_t index, Config& config) const
{
    config.assign(m_widths.size(), 0);
    const char* next = bytes(index).data();
    for (std::size_t i = 0; i < m_widths.size(); ++i) {
        for (int byte = 0; byte < m_widths[i]; ++byte)
            config[i] = config[i] << 8 | static_cast<unsigned char>(*next++);
    }
}

std::vector<std::uint32_t> ConfigList::canonicalOrder() const
{
    std::vector<std::uint32_t> order(m_size);
    std::iota(order.begin(), order.end(), 0);
    const auto bytesOf = [this](std::uint32_t index) { return bytes(index); };
    if (!std::ranges::is_sorted(order, {}, bytesOf))
        std::ranges::sort(order, {}, bytesOf);
    return order;
}

ConfigList ConfigList::reordered(std::span<const std::uint32_t> order) const
{
    ConfigList list(m_spec);
    list.m_size = order.size();
    list.m_bytes.reserve(order.size() * m_stride);
    for (const std::uint32_t index : order)
        list.m_bytes += bytes(index);
    return list;
}

Rows explicitRows(ConfigList configs)
{
    return std::make_shared<ExplicitRows>(std::move(configs));
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): taking the vector frees it once it is packed.
Rows explicitRows(std::shared_ptr<const KernelSpec> spec, std::vector<Config> configs)
{
    ConfigList list(std::move(spec));
    for (const Config& config : configs)
        list.add(config);
    return explicitRows(std::move(list));
}

} // namespace ks
