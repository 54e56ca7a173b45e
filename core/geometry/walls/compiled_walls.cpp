#include "volery/geometry/walls/compiled_walls.h"

#include "volery/geometry/walls/repulsion.h"
#include "volery/geometry/walls/wall_mask.h"

#include <atomic>
#include <mutex>

namespace volery {
namespace {

/// How many of `count` walls lie beneath the top layer: 2000 of 2003, 1792 of 2000, none of 1792.
int wallsBeneath(int count)
{
    if (count < 256 || count % 256 == 0)
        return 0;
    return count - count % (count % 16 == 0 ? 256 : 16);
}

} // namespace

/// The first `count` of the walls. It stores only those that its base lacks.
class CompiledWalls::Layer {
public:
    Layer(const Layout& layout, int count, std::shared_ptr<const Layer> beneath,
          const std::function<ShapeSet::Known(int)>& find)
        : base(std::move(beneath))
        , shapes(std::span(layout.walls).first(count), layout.world, flat(layout.origin),
                 base ? &base->shapes : nullptr, find)
        , world_(layout.world)
    {
    }

    /// Made on first use, since not every behaviour steers away from walls.
    const Repulsion& repulsion() const
    {
        if (!isMade_.load(std::memory_order_acquire)) {
            const std::scoped_lock lock(making_);
            if (!repulsion_)
                repulsion_.emplace(shapes, world_, base ? &base->repulsion() : nullptr);
            isMade_.store(true, std::memory_order_release);
        }
        return *repulsion_;
    }

    const std::shared_ptr<const Layer> base;
    const ShapeSet shapes;

private:
    World world_;
    mutable std::atomic<bool> isMade_ = false; ///< `std::call_once` is too slow for every batch.
    mutable std::mutex making_;
    mutable std::optional<Repulsion> repulsion_;
};

CompiledWalls::CompiledWalls(const Layout& layout, const CompiledWalls* previous,
                             const Layout& before)
{
    if (before.world != layout.world || before.origin != layout.origin)
        previous = nullptr;
    const std::span<const Shape> old = previous ? before.walls : std::span<const Shape>{};
    const auto count = static_cast<int>(layout.walls.size());
    const auto alike = std::ranges::mismatch(old, layout.walls).in1 - old.begin();

    // Walls are mostly changed in their place, or else added or removed in one run.
    const auto find = [&](int wall) {
        for (const int was : {wall, wall - (count - static_cast<int>(old.size()))}) {
            if (was >= 0 && was < std::ssize(old) && old[was] == layout.walls[wall])
                return ShapeSet::Known{&previous->top_->shapes, was};
        }
        return ShapeSet::Known{};
    };
    const std::function<std::shared_ptr<const Layer>(int)> layerUpTo = [&](int end) {
        for (auto kept = previous && end <= alike ? previous->top_ : nullptr; kept;
             kept = kept->base) {
            if (kept->shapes.shapeCount() == end)
                return kept;
        }
        const int beneath = wallsBeneath(end);
        return std::make_shared<const Layer>(layout, end,
                                             beneath > 0 ? layerUpTo(beneath) : nullptr, find);
    };
    top_ = layerUpTo(count);

    const bool keepsAll = previous && alike == std::ssize(old);
    mask_ = keepsAll && count == alike
              ? previous->mask_
              : std::make_shared<const WallMask>(top_->shapes, layout.world,
                                                 keepsAll ? previous->mask_.get() : nullptr);
}

std::shared_ptr<const ShapeSet> CompiledWalls::shapes() const
{
    return {top_, &top_->shapes};
}

const Repulsion& CompiledWalls::repulsion() const
{
    return top_->repulsion();
}

} // namespace volery
