#pragma once

#include "volery/behaviour/work.h"

namespace volery {

/// Where food markers and the picture add to the trail.
class FoodSources final : public Prepared {
public:
    /// `picture` may be null. What still holds of `previous`, which may be null too, is shared.
    FoodSources(const View& view, FieldKey trail, std::shared_ptr<const Picture> picture,
                const FoodSources* previous);

    void addFood(const View& view, const FieldBand& band) const;
    void addPicture(const FieldBand& band, float strength) const;

private:
    struct Patch {
        Vec3f position;
        float radius = 0;
        std::shared_ptr<const std::vector<int>> cells; ///< Rising; null for another kind of marker.
    };

    std::shared_ptr<const FieldGrid> grid_;
    std::vector<Patch> patches_; ///< By marker.
    std::shared_ptr<const Picture> picture_;
    std::shared_ptr<const std::vector<float>> darkness_; ///< By cell.
};

} // namespace volery
