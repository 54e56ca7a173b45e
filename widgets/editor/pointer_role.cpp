#include "widgets/editor/pointer_role.h"

#include "volery/scenario/difference.h"
#include "volery/scenario/lists.h"
#include "widgets/document/document.h"
#include "widgets/document/markers.h"

namespace volery {

PointerRole::PointerRole(Document& document, const Playback& playback)
    : document_(document)
    , playback_(playback)
{
    for (const auto signal : {&Document::inForceChanged, &Document::caughtUp})
        connect(&document, signal, this, &PointerRole::update, Qt::QueuedConnection);
    connect(&document, &Document::opened, this, [this] {
        id_.reset();
        borrowed_.clear();
        homes_.clear();
        if (document_.setUp().recorded)
            inheritFromRun();
    });
    connect(&playback, &Playback::started, this, [this] { lastSent_.clear(); });
    // A mouse that merely passes over the viewport would cut off the timeline's future.
    connect(&playback, &Playback::aboutToSeek, this, [this] {
        if (role_ != Role::Nothing)
            setRole(Role::Nothing);
        lastSent_.clear();
    });
    connect(&playback, &Playback::rewound, this, [this] {
        lastSent_.clear();
        borrowed_ = homes_; // The run may be back at a time when they were.
    });
}

/// So that a branch of a saved run is rid of the lure that was held at the time.
void PointerRole::inheritFromRun()
{
    for (const Event& event : document_.setUp().events) {
        if (event.origin != Event::Origin::Pointer)
            continue;
        const auto* insertion = std::get_if<InsertItems>(&event.edit);
        if (const auto* marker = insertion && !insertion->items.empty()
                                   ? std::get_if<Marker>(&insertion->items.front())
                                   : nullptr)
            id_ = marker->id;
    }
    const EditLog& editLog = document_.session().editLog();
    for (const Marker& marker : editLog.setUpAt(editLog.end(), document_.schemas()).markers) {
        if (marker.kind == MarkerKind::Goal)
            homes_[marker.id] = marker.position;
    }
    borrowed_ = homes_;
    setRole(Role::Nothing);
}

void PointerRole::setRole(Role role)
{
    role_ = role;
    update();
    emit roleChanged();
}

void PointerRole::moveTo(const std::optional<Vec3>& place)
{
    place_ = place;
    update();
}

/// A lure is the first of these that the behaviour heeds.
std::optional<MarkerKind> PointerRole::wantedKind() const
{
    if (!place_ || role_ == Role::Nothing)
        return std::nullopt;
    if (role_ == Role::Predator)
        return MarkerKind::Predator;
    for (const MarkerKind kind : {MarkerKind::Goal, MarkerKind::Attractor, MarkerKind::Food}) {
        if (heeds(document_, kind))
            return kind;
    }
    return MarkerKind::Attractor;
}

// One edit at a time, so that a slow run is never left with a queue of old places.
void PointerRole::update()
{
    const Extent& extent = playback_.extent();
    const bool replays
        = playback_.isSeeking() || extent.now < extent.end || document_.setUp().recorded;
    if (document_.session().isAwaitingRun() || (replays && role_ == Role::Nothing))
        return;
    const std::optional<MarkerKind> kind = wantedKind();
    Edits edits;
    moveGoals(kind == MarkerKind::Goal, edits);
    placeMarker(kind == MarkerKind::Goal && !borrowed_.empty() ? std::nullopt : kind, edits);
    if (std::exchange(lastSent_, edits) != edits && !edits.empty())
        document_.session().editRun(std::move(edits));
}

// Agents steer for the nearest goal, so a goal of its own would not lead them.
void PointerRole::moveGoals(bool toPointer, Edits& edits)
{
    const Scenario& scenario = document_.inForce();
    std::map<ItemId, Vec3> stillBorrowed;
    std::vector<Item> moved;
    for (Marker marker : scenario.markers) {
        const auto home = borrowed_.find(marker.id);
        if (toPointer && marker.kind == MarkerKind::Goal && marker.id != id_) {
            stillBorrowed[marker.id] = homes_[marker.id]
                = home != borrowed_.end() ? home->second : marker.position;
            marker.position = *place_;
        } else if (home != borrowed_.end()) {
            const Marker* stated = findItem(document_.setUp().markers, marker.id);
            marker.position = stated ? stated->position : home->second;
        }
        moved.emplace_back(std::move(marker));
    }
    borrowed_ = std::move(stillBorrowed);
    if (SetValues values = replacing(moved, scenario, document_.schemas());
        !values.assignments.empty())
        edits.emplace_back(std::move(values));
}

void PointerRole::placeMarker(const std::optional<MarkerKind>& kind, Edits& edits)
{
    const Marker* present = id_ ? findItem(document_.inForce().markers, *id_) : nullptr;
    if (!kind) {
        if (present)
            edits.emplace_back(RemoveItems{{{ItemKind::Marker, *id_}}});
        return;
    }
    if (!id_)
        id_ = document_.newId(ItemKind::Marker);
    Marker marker = markerFor(document_, *kind, *place_);
    marker.id = *id_;
    if (!present)
        edits.emplace_back(InsertItems{{marker}});
    else if (*present != marker)
        edits.emplace_back(replacing({marker}, document_.inForce(), document_.schemas()));
}

} // namespace volery
