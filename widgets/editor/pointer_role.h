#pragma once

#include "volery/scenario/edit.h"

#include <QObject>

namespace volery {

class Document;
class Playback;

/// Makes the pointer a lure or a predator, by a marker that is added to the run but not to the
/// set-up.
class PointerRole : public QObject {
    Q_OBJECT

public:
    enum class Role { Nothing, Lure, Predator };

    PointerRole(Document& document, const Playback& playback);

    Role role() const { return role_; }
    void setRole(Role role);

    /// The marker is gone while the pointer is nowhere.
    void moveTo(const std::optional<Vec3>& place);

signals:
    void roleChanged();

private:
    std::optional<MarkerKind> wantedKind() const;
    void inheritFromRun();
    void update();
    void moveGoals(bool toPointer, Edits& edits);
    void placeMarker(const std::optional<MarkerKind>& kind, Edits& edits);

    Document& document_;
    const Playback& playback_;
    Role role_ = Role::Nothing;
    std::optional<Vec3> place_;
    std::optional<ItemId> id_;
    std::map<ItemId, Vec3> borrowed_; ///< Goals that follow the pointer, and where they were.
    std::map<ItemId, Vec3> homes_;    ///< The same, for all that ever did.
    Edits lastSent_;                  ///< So that a refused edit is not sent again and again.
};

} // namespace volery
