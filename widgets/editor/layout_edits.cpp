#include "widgets/editor/layout_edits.h"

#include "volery/geometry/shapes/booleans.h"
#include "volery/geometry/shapes/outline.h"
#include "volery/geometry/shapes/transform.h"
#include "volery/scenario/difference.h"
#include "volery/scenario/lists.h"
#include "volery/scenario/parameters.h"
#include "volery/scenario/unique_names.h"
#include "volery/scenario/vocabulary.h"
#include "widgets/controls/text.h"
#include "widgets/document/document.h"
#include "widgets/document/markers.h"

namespace volery {

namespace {

QString tr(const char* text)
{
    return QObject::tr(text);
}

/// Gathers new shapes for items into one edit. A wall may fall into several, or go.
class ShapeChanges {
public:
    explicit ShapeChanges(Document& document)
        : document_(document)
    {
    }

    void replace(const ItemReference& item, const std::vector<Shape>& shapes)
    {
        if (!isEditable(document_, item))
            return;
        if (shapes.empty()) {
            removal_.items.push_back(item);
            return;
        }
        replacements_.push_back(itemOf({item, shapes.front()}, document_.inForce()));
        results_.insert(item);
        for (const Shape& shape : std::span(shapes).subspan(1)) {
            const ItemId id = document_.newId(ItemKind::Wall);
            insertion_.items.emplace_back(Wall{.id = id, .shape = shape});
            results_.insert({ItemKind::Wall, id});
        }
    }

    bool isEmpty() const { return results_.empty() && removal_.items.empty(); }
    const std::set<ItemReference>& results() const { return results_; }

    bool commit(const QString& text)
    {
        Edits edits;
        if (!removal_.items.empty())
            edits.emplace_back(std::move(removal_));
        if (SetValues values = replacing(replacements_, document_.inForce(), document_.schemas());
            !values.assignments.empty())
            edits.emplace_back(std::move(values));
        if (!insertion_.items.empty())
            edits.emplace_back(std::move(insertion_));
        return edits.empty() || document_.edit(std::move(edits), text);
    }

private:
    Document& document_;
    RemoveItems removal_;
    std::vector<Item> replacements_;
    InsertItems insertion_;
    std::set<ItemReference> results_;
};

/// Reports what `work` throws as a refusal.
void attempt(Document& document, const std::function<void()>& work)
{
    try {
        work();
    } catch (const std::runtime_error& error) {
        emit document.refused(error.what());
    }
}

/// The shape itself, unless it is a polygon that needs repair. Throws if nothing is left of it.
std::vector<Shape> mended(const Shape& shape, Document& document)
{
    const auto* polygon = std::get_if<Polygon>(&shape);
    if (!polygon || !fault(shape))
        return {shape};
    const std::vector<Polygon> parts = repaired(*polygon);
    if (parts.empty())
        throw InputError(
            "That polygon encloses no area. For a wall without thickness, draw a line.");
    emit document.remarked(
        parts.size() == 1
            ? tr("The polygon ran across itself, and has been repaired.")
            : tr("The polygon ran across itself, so it has become %1 polygons.").arg(parts.size()));
    return {parts.begin(), parts.end()};
}

/// Whether it reaches from one edge of the world to the opposite one, on one axis alone.
bool divides(const Shape& shape, const World& world)
{
    const Box box = bounds(shape);
    const auto spans
        = [&](int axis) { return box.low[axis] <= 0 && box.high[axis] >= world.size[axis]; };
    return spans(0) != spans(1);
}

Pieces selectedWalls(const Document& document, const char* need)
{
    Pieces walls = piecesOf(document.inForce(), document.selection().items());
    std::erase_if(walls, [](const Piece& piece) { return piece.item.kind != ItemKind::Wall; });
    if (walls.size() < 2)
        throw InputError(need);
    return walls;
}

void cut(ShapeChanges& changes, const Piece& wall, const Shape& cutter)
{
    if (!bounds(wall.shape).overlaps(bounds(cutter)))
        return;
    const std::vector<Shape> rest = subtracted(wall.shape, std::span(&cutter, 1));
    if (rest != std::vector{wall.shape})
        changes.replace(wall.item, rest);
}

} // namespace

void addItems(Document& document, std::vector<Item> items, const QString& text)
{
    const Scenario& setUp = document.setUpHere();
    std::map<ItemKind, UniqueNames> names{{ItemKind::Wall, UniqueNames(setUp.walls)},
                                          {ItemKind::Marker, UniqueNames(setUp.markers)},
                                          {ItemKind::Zone, UniqueNames(setUp.zones)}};
    Selection::Items added;
    const auto identify = [&]<typename T>(T& item) {
        item.id = document.newId(kindOf<T>);
        if constexpr (Named<T>)
            item.name = names[kindOf<T>].claim(item.name);
        added.insert({kindOf<T>, item.id});
    };
    for (Item& item : items)
        std::visit(identify, item);
    if (document.edit(InsertItems{std::move(items)}, text))
        document.selection().set(std::move(added));
}

void addWalls(Document& document, const std::vector<Shape>& shapes, const QString& text,
              const std::string& name)
{
    attempt(document, [&] {
        std::vector<Item> walls;
        for (const Shape& shape : shapes) {
            for (Shape& part : mended(shape, document))
                walls.emplace_back(Wall{.name = name, .shape = std::move(part)});
        }
        addItems(document, std::move(walls), text);
        const Scenario& scenario = document.inForce();
        if (!scenario.wallSettings.enabled)
            emit document.remarked(tr("Walls are switched off. Press W to switch them on."));
        else if (scenario.world.edges == Edges::Wrap && shapes.size() == 1
                 && divides(shapes.front(), scenario.world))
            emit document.remarked(tr("The edges wrap, so agents can go round this wall. For two "
                                      "rooms, set Edges to reflect."));
    });
}

void addMarker(Document& document, const Marker& marker)
{
    const std::string_view kind = markerKindNames[int(marker.kind)];
    const QString text = tr("Add %1").arg(captionOf(kind));
    const std::optional<Marker>& defaultGoal = document.defaultGoal();
    if (marker.kind == MarkerKind::Goal && defaultGoal
        && std::ranges::count(document.setUpHere().markers, *defaultGoal) > 0) {
        Marker goal = marker;
        goal.id = defaultGoal->id;
        if (document.edit(replacing({goal}, document.setUpHere(), document.schemas()), text))
            document.selection().set({{ItemKind::Marker, goal.id}});
    } else {
        addItems(document, {marker}, text);
    }
    if (heeds(document, marker.kind) || marker.kind == MarkerKind::Obstacle)
        return;

    const BehaviourSchema& current = behaviourOf(document.inForce(), document.schemas());
    const auto wouldHeed
        = [&](const BehaviourSchema& schema) { return heeds(schema, marker.kind); };
    QString remark = tr("%1 does not heed %2 markers.")
                         .arg(QString::fromStdString(current.title), QString::fromUtf8(kind));
    if (const auto other = std::ranges::find_if(document.schemas(), wouldHeed);
        other != document.schemas().end())
        remark += ' ' + tr("%1 does.").arg(QString::fromStdString(other->title));
    emit document.remarked(remark);
}

bool reshape(Document& document, const Pieces& pieces, const QString& text)
{
    bool isDone = false;
    attempt(document, [&] {
        ShapeChanges changes(document);
        for (const auto& [item, shape] : pieces)
            changes.replace(item, item.kind == ItemKind::Wall ? mended(shape, document)
                                                              : std::vector{shape});
        isDone = changes.commit(text);
        if (isDone && changes.results().size() > pieces.size())
            document.selection().set(changes.results());
    });
    return isDone;
}

void changeSelection(Document& document, const QString& verb,
                     const std::function<Shape(const Shape&, const Vec2&)>& change)
{
    Pieces pieces = piecesOf(document.inForce(), document.selection().items());
    const Box box = skeletonBounds(pieces);
    for (Piece& piece : pieces)
        piece.shape = change(piece.shape, box.middle());
    reshape(document, pieces, verb + ' ' + nounFor(document.selection().items()));
}

void removeFromPicture(Document& document)
{
    Selection::Items items = document.selection().items();
    std::vector<Item> groups;
    for (Group group : document.inForce().groups) {
        if (items.erase({ItemKind::Group, group.id}) > 0
            && std::exchange(group.region, std::nullopt))
            groups.emplace_back(std::move(group));
    }
    document.beginGesture(tr("Delete %1").arg(items.empty() ? tr("Start Region") : nounFor(items)));
    if (!groups.empty())
        document.edit(replacing(groups, document.inForce(), document.schemas()));
    removeItems(document, items);
    document.endGesture();
}

void uniteSelection(Document& document)
{
    attempt(document, [&] {
        const Pieces walls = selectedWalls(document, "Select two or more walls to unite.");
        std::vector<Shape> shapes(walls.size());
        std::ranges::transform(walls, shapes.begin(), &Piece::shape);
        if (!std::ranges::all_of(shapes, hasArea))
            throw InputError(
                "A wall without thickness has no area to unite. Give it a thickness first.");
        const std::vector<Polygon> whole = united(shapes);
        if (whole.size() >= walls.size())
            throw InputError("These walls do not overlap, so there is nothing to unite.");
        ShapeChanges changes(document);
        changes.replace(walls.front().item, {whole.begin(), whole.end()});
        for (const Piece& wall : std::span(walls).subspan(1))
            changes.replace(wall.item, {});
        if (changes.commit(tr("Unite Walls")))
            document.selection().set(changes.results());
    });
}

void subtractSelection(Document& document)
{
    attempt(document, [&] {
        const Pieces walls = selectedWalls(
            document, "Select two or more walls. The newest is cut out of the others.");
        const Piece& cutter = walls.back();
        if (!hasArea(cutter.shape))
            throw InputError(
                "The newest of these walls has no thickness, so it would cut nothing out.");
        ShapeChanges changes(document);
        for (const Piece& wall : std::span(walls).first(walls.size() - 1))
            cut(changes, wall, cutter.shape);
        if (changes.isEmpty())
            throw InputError("The newest of these walls overlaps none of the others.");
        changes.replace(cutter.item, {});
        if (changes.commit(tr("Subtract Wall")))
            document.selection().set(changes.results());
    });
}

void rubOut(Document& document, const Shape& brush)
{
    attempt(document, [&] {
        ShapeChanges changes(document);
        for (const Wall& wall : document.inForce().walls)
            cut(changes, {{ItemKind::Wall, wall.id}, wall.shape}, brush);
        changes.commit(tr("Erase"));
    });
}

} // namespace volery
