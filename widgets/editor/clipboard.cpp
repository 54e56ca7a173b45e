#include "widgets/editor/clipboard.h"

#include "volery/geometry/shapes/transform.h"
#include "volery/scenario/lists.h"
#include "widgets/document/document.h"
#include "widgets/editor/layout_edits.h"
#include "widgets/editor/snapping.h"

#include <QClipboard>
#include <QGuiApplication>

namespace volery {

namespace {

/// The selected part of the layout, with as much of the groups as it refers to.
Scenario excerptOf(const Document& document)
{
    const Scenario& whole = document.inForce();
    Scenario excerpt{.world = whole.world, .groups = {}};
    for (const Group& group : whole.groups)
        excerpt.groups.push_back({.id = group.id, .name = group.name});
    for (const Piece& piece : piecesOf(whole, document.selection().items())) {
        if (piece.item.kind != ItemKind::Group)
            std::visit([&](const auto& item) { enlist(excerpt, item); }, itemOf(piece, whole));
    }
    return excerpt;
}

/// Groups go by their names, and a marker's height by the number of dimensions.
void adaptToScenario(Scenario& excerpt, const Scenario& home)
{
    const auto regroup = [&](std::optional<ItemId>& id) {
        if (!id)
            return;
        const auto same
            = findSpelled(home.groups, itemWithId(excerpt.groups, *id).name, &Group::name);
        id = same == home.groups.end() ? std::nullopt : std::optional(same->id);
    };
    for (Zone& zone : excerpt.zones)
        regroup(zone.group);
    for (Marker& marker : excerpt.markers) {
        regroup(marker.group);
        if (excerpt.world.dimensions() != home.world.dimensions())
            marker.position[2] = home.world.size.z() / 2;
    }
}

void addMoved(Document& document, const Scenario& excerpt, const Vec2& offset, const QString& verb)
{
    const Selection::Items layout = layoutOf(excerpt);
    std::vector<Item> items;
    for (const auto& [item, shape] : piecesOf(excerpt, layout))
        items.push_back(itemOf({item, moved(shape, offset)}, excerpt));
    if (!items.empty())
        addItems(document, std::move(items), verb + ' ' + nounFor(layout));
}

} // namespace

bool copySelection(const Document& document)
{
    const Scenario excerpt = excerptOf(document);
    if (layoutOf(excerpt).empty())
        return false;
    QGuiApplication::clipboard()->setText(QString::fromStdString(toToml(excerpt)));
    return true;
}

void paste(Document& document, const std::optional<Vec2>& at, double step)
{
    Scenario excerpt;
    try {
        excerpt = parseScenario(QGuiApplication::clipboard()->text().toStdString(), "clipboard",
                                document.schemas())
                      .scenario;
    } catch (const InputError& error) {
        emit document.refused(QObject::tr("Nothing was pasted. %1").arg(error.what()));
        return;
    }
    const Box box = skeletonBounds(piecesOf(excerpt, layoutOf(excerpt)));
    if (box.isEmpty()) {
        emit document.refused(QObject::tr("The clipboard holds no walls, markers or zones."));
        return;
    }
    adaptToScenario(excerpt, document.inForce());
    addMoved(document, excerpt, at ? roundedTo(*at - box.middle(), step) : Vec2{},
             QObject::tr("Paste"));
}

void duplicateSelection(Document& document, const Vec2& offset)
{
    addMoved(document, excerptOf(document), offset, QObject::tr("Duplicate"));
}

} // namespace volery
