#include "widgets/scene/field_image.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <numeric>

namespace volery {

namespace {

constexpr double brightShare = 0.03; ///< Of the cells that are more than haze.
constexpr double haze = 0.02;        ///< As a share of the bright level.
constexpr double headroom = 1.7;     ///< So that the bright trails keep their texture.
constexpr double slack = 1.2;        ///< The level drifts by this factor before the scale follows.
constexpr std::size_t mostCellsRead = 1 << 20;

/// Counts positive values by the leading bits of their floats, in bins about 2% wide.
class Histogram {
public:
    void add(float value)
    {
        if (value > 0)
            ++counts_[binOf(value)];
    }

    /// The level that this share of the values above `floor` reach; 0 if there are none.
    double levelOfTop(double share, double floor) const
    {
        const auto first = counts_.begin() + binOf(float(floor));
        double wanted = share * std::accumulate(first, counts_.end(), 0.0);
        for (auto bin = std::uint32_t(counts_.size()); wanted > 0 && bin-- > 0;) {
            wanted -= counts_[bin];
            if (wanted <= 0)
                return std::bit_cast<float>(bin << droppedBits);
        }
        return 0;
    }

private:
    static constexpr int droppedBits = 18;
    static std::uint32_t binOf(float value)
    {
        return std::bit_cast<std::uint32_t>(value) >> droppedBits;
    }

    std::vector<int> counts_ = std::vector<int>(1 << (31 - droppedBits));
};

} // namespace

double FieldScale::fit(const std::vector<const Field*>& fields)
{
    Histogram histogram;
    for (const Field* field : fields) {
        // A stride that shared a factor with the width would read the same columns of every row.
        std::size_t stride = field->values.size() / mostCellsRead + 1;
        while (std::gcd(stride, std::size_t(field->columns)) > 1)
            ++stride;
        for (std::size_t cell = 0; cell < field->values.size(); cell += stride)
            histogram.add(field->values[cell]);
    }

    const double roughly = histogram.levelOfTop(brightShare, 0);
    if (const double level = histogram.levelOfTop(brightShare, roughly * haze); level > 0)
        level_ = level_ > 0 ? std::clamp(level_, level / slack, level * slack) : level;
    return level_ > 0 ? headroom * level_ : 1;
}

} // namespace volery
