#pragma once

#include <string>
#include <vector>

namespace ks {

/// The filters that back and forward step through.
class FilterHistory {
public:
    const std::string& current() const { return m_filters[m_position]; }
    bool canGoBack() const { return m_position > 0; }
    bool canGoForward() const { return m_position + 1 < m_filters.size(); }

    void goBack() { m_position -= canGoBack() ? 1 : 0; }
    void goForward() { m_position += canGoForward() ? 1 : 0; }

    void push(const std::string& filter)
    {
        if (filter == current())
            return;
        m_filters.resize(++m_position);
        m_filters.push_back(filter);
    }

private:
    std::vector<std::string> m_filters{""};
    std::size_t m_position = 0;
};

} // namespace ks
