#include "core/space/sampling.h"

#include "core/space/config_list.h"
#include "core/space/row_shuffle.h"

namespace ks {

Rows sampleRows(const Rows& rows, std::uint64_t size, std::uint64_t seed, const Progress& progress)
{
    if (rows->count() <= size)
        return rows;
    if (size > 1'000'000)
        throw Error("a sample is limited to 1,000,000 rows");
    RowShuffle shuffle(rows->count(), seed);
    ConfigList drawn(rows->spec());
    while (drawn.size() < size) {
        if (drawn.size() % 4096 == 0)
            progress.report(static_cast<double>(drawn.size()) / static_cast<double>(size));
        drawn.add(rows->pick(*shuffle.next()));
    }
    return explicitRows(drawn.reordered(drawn.canonicalOrder()));
}

} // namespace ks
