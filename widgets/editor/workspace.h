#pragma once

#include "widgets/editor/snapping.h"
#include "widgets/editor/stamps.h"
#include "widgets/scene/camera.h"

#include <Qt>

namespace volery {

class Document;
class Playback;
class PointerRole;
class Viewport;

/// The mouse, as tools see it.
struct Pointer {
    Vec2 pixel;
    Vec2 point; ///< In the world's plan.
    Qt::KeyboardModifiers modifiers;

    bool holds(Qt::KeyboardModifier modifier) const { return modifiers.testFlag(modifier); }
};

/// What the zone tool draws. The first three are the kinds of zone, in their order.
enum class AreaUse { Source, Exit, Count, StartRegion };
enum class AreaShape { Rectangle, Ellipse, Polygon };

struct ToolOptions {
    double thickness = 0;
    double opening = 0;
    double brush = 0; ///< The width of the eraser, and of the patch that agents are released in.
    StampSettings stamp;
    MarkerKind marker = MarkerKind::Goal;
    AreaUse areaUse = AreaUse::Exit;
    AreaShape areaShape = AreaShape::Rectangle;
    ItemId group = 0;
    int agentsPerDab = 5;

    /// Gives the lengths round values in proportion to the world.
    void suit(const World& world);
};

/// What all tools share.
struct Workspace {
    Document& document;
    const Playback& playback;
    Viewport& viewport;
    PointerRole& pointerRole;
    ToolOptions options;
    Snaps snaps;
    std::optional<Vec2> snapMark; ///< Where the last point snapped to the layout.

    const Camera& camera() const;

    /// The length that one pixel covers.
    double pixel() const { return 1 / camera().scale; }
    double step() const { return stepOf(snaps, pixel()); }

    /// The options' group while it exists, and else the first.
    const Group& group() const;

    /// Ctrl suspends all snaps, and Shift toggles snapping to angles.
    Snaps snapsFor(const Pointer& pointer) const;
    Vec2 snap(const Pointer& pointer, const std::optional<Vec2>& from = {},
              const std::set<ItemReference>& ignored = {});

    /// The point under a pixel, rounded to what the pointer can tell. In 3D it is as far away as
    /// the middle of the picture.
    Vec3 placeAt(const Vec2& at) const;
};

} // namespace volery
