#include "trail.h"

#include <numeric>

namespace volery::validation {
namespace {

class Network {
public:
    explicit Network(const Field& trail)
        : trail_(trail)
        , mean_(std::accumulate(trail.values.begin(), trail.values.end(), 0.0)
                / static_cast<double>(trail.values.size()))
    {
    }

    bool isStrand(int column, int row) const
    {
        return trail_.values[(row + trail_.rows) % trail_.rows * trail_.columns
                             + (column + trail_.columns) % trail_.columns]
             > mean_;
    }

private:
    const Field& trail_;
    double mean_;
};

} // namespace

double meshWidth(const Field& trail)
{
    const Network network(trail);
    double crossed = 0;
    double ends = 0;
    for (int row = 0; row < trail.rows; ++row) {
        for (int column = 0; column < trail.columns; ++column) {
            if (network.isStrand(column, row))
                continue;
            crossed += 2; // once by its row, and once by its column
            ends += network.isStrand(column + 1, row) ? 1 : 0;
            ends += network.isStrand(column, row + 1) ? 1 : 0;
        }
    }
    return crossed / ends;
}

bool isBridged(const Field& trail, const Vec2& from, const Vec2& to, int leeway)
{
    const Network network(trail);
    const Vec2 way = unit(to - from);
    for (int along = 0; along <= length(to - from); ++along) {
        bool covered = false;
        for (int aside = -leeway; aside <= leeway; ++aside) {
            const Vec2 point = from + way * along + perpendicular(way) * aside;
            covered |= network.isStrand(static_cast<int>(std::floor(point.x())),
                                        static_cast<int>(std::floor(point.y())));
        }
        if (!covered)
            return false;
    }
    return true;
}

} // namespace volery::validation
