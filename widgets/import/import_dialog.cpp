#include "widgets/import/import_dialog.h"

#include "volery/behaviour/picture.h"
#include "volery/geometry/shapes/transform.h"
#include "widgets/controls/file_names.h"
#include "widgets/controls/number_field.h"
#include "widgets/controls/scrolling.h"
#include "widgets/controls/text.h"
#include "widgets/document/background.h"
#include "widgets/document/document.h"
#include "widgets/import/import_form.h"
#include "widgets/import/import_preview.h"
#include "widgets/import/part_list.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScreen>

namespace volery {

namespace {

QString summaryOf(const WallArrangement& arrangement)
{
    const auto count = std::ssize(arrangement.walls);
    return ImportDialog::tr("%1 in a world of %2 × %3, at scale %4; %5% is free")
        .arg(count == 1 ? ImportDialog::tr("1 wall")
                        : ImportDialog::tr("%1 walls").arg(countText(count)),
             numberText(arrangement.worldSize.x(), 5), numberText(arrangement.worldSize.y(), 5),
             numberText(arrangement.scale, 4), numberText(100 * arrangement.freeShare, 2));
}

bool leavesItemsOutside(const Scenario& scenario, const Vec2& worldSize)
{
    const Box world{{}, worldSize};
    const auto isOutside = [&](const Shape& shape) { return !bounds(shape).overlaps(world); };
    return std::ranges::any_of(scenario.zones, isOutside, &Zone::shape)
        || std::ranges::any_of(
               scenario.markers,
               [&](const Marker& marker) { return !world.contains(flat(marker.position)); })
        || std::ranges::any_of(scenario.groups, [&](const Group& group) {
               return group.region && isOutside(*group.region);
           });
}

QStringList notesOn(const WallArrangement& arrangement, const ImportOptions& options,
                    const Scenario& present)
{
    QStringList notes;
    if (!options.world && leavesItemsOutside(present, arrangement.worldSize))
        notes << ImportDialog::tr(
            "Some markers, zones or start regions would lie outside this world, and need moving.");
    for (const std::string& note : arrangement.notes)
        notes << QString::fromStdString(note);
    if (arrangement.freeShare < 0.5 && !options.isWalkable)
        notes << ImportDialog::tr("Walls cover most of the world. Untick the floors, or choose "
                                  "\"Walkable floor\".");
    if (const double factor = lengthFactor(arrangement); factor != 1 && !options.world)
        notes << ImportDialog::tr("The default radii and speeds would have to be multiplied by "
                                  "about %1 to suit this world.")
                     .arg(numberText(factor, 1));
    return notes;
}

} // namespace

ImportDialog::ImportDialog(Document& document, std::filesystem::path file, DrawingFormat format,
                           QWidget& window)
    : QDialog(&window)
    , document_(document)
    , file_(std::move(file))
    , preview_(new ImportPreview)
    , parts_(new PartList)
    , form_(new ImportForm(document.setUp(), format == DrawingFormat::Picture))
    , summary_(plainLabel())
    , notes_(new QPlainTextEdit)
{
    constexpr int sideWidth = 300;
    constexpr QSize usualSize{1000, 660};
    setWindowTitle(
        tr("Import walls from %1").arg(textOfPath(file_.filename()).replace("[*]", "[*][*]")));
    summary_->setObjectName("summary");
    summary_->setWordWrap(true);
    notes_->setReadOnly(true);
    scrollUpAndDownOnly(*notes_);
    notes_->setProperty("role", "notes");
    notes_->setAccessibleName(tr("What was skipped"));
    notes_->setFocusPolicy(Qt::ClickFocus);
    notes_->document()->setDocumentMargin(0);
    notes_->setFixedHeight(4 * fontMetrics().lineSpacing());
    parts_->setFixedWidth(sideWidth);
    form_->setFixedWidth(sideWidth);

    auto* left = new QVBoxLayout;
    left->addWidget(preview_, 1);
    left->addWidget(summary_);
    left->addWidget(notes_);
    auto* right = new QVBoxLayout;
    right->setSpacing(10);
    right->addWidget(parts_, 1);
    right->addWidget(form_);
    right->addSpacing(4);
    right->addLayout(makeButtons(format == DrawingFormat::Picture));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(14, 14, 14, 14);
    row->addLayout(left, 1);
    row->addSpacing(8);
    row->addLayout(right);
    resize(usualSize.boundedTo(screen()->availableSize() * 0.9));

    connect(parts_, &PartList::changed, this, &ImportDialog::rearrange);
    connect(parts_, &PartList::pointedAt, preview_, &ImportPreview::pointAt);
    connect(preview_, &ImportPreview::clicked, parts_, &PartList::toggle);
    connect(form_, &ImportForm::optionsChanged, this, &ImportDialog::rearrange);
    connect(form_, &ImportForm::thresholdChanged, this, &ImportDialog::read);
    connect(form_, &ImportForm::misread, summary_, &QLabel::setText);
    connect(&arranging_, &BackgroundTask::failed, this,
            [this](const QString& why) { display(nullptr, why); });
    connect(&reading_, &BackgroundTask::failed, this, [this](const QString& why) {
        arranging_.cancel();
        drawing_ = nullptr;
        parts_->list(std::make_shared<Drawing>());
        preview_->say(withCapital(why));
        display(nullptr, {});
    });
    connect(&checkingBackground_, &BackgroundTask::failed, this,
            [this](const QString& why) { summary_->setText(withCapital(why)); });
    for (const BackgroundTask* backgroundTask : {&reading_, &arranging_}) {
        connect(backgroundTask, &BackgroundTask::progressed, this,
                [this](const QString& task, double share) {
                    // A task that cannot tell how far it has got stays at 0.
                    summary_->setText(share > 0 ? tr("%1… %2%").arg(task).arg(int(100 * share))
                                                : task + "…");
                });
    }
    preview_->say(tr("Reading %1…").arg(textOfPath(file_.filename())));
    read();
}

QLayout* ImportDialog::makeButtons(bool isPicture)
{
    auto* column = new QVBoxLayout;
    if (isPicture) {
        auto* background = new QPushButton(tr("Use as &Background Instead"));
        background->setObjectName("background");
        background->setAutoDefault(false);
        background->setToolTip(tr("Show the picture under the layout, to trace it by hand"));
        connect(background, &QPushButton::clicked, this, &ImportDialog::useAsBackground);
        column->addWidget(background);
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    importButton_ = buttons->addButton(tr("&Import"), QDialogButtonBox::AcceptRole);
    importButton_->setObjectName("import");
    importButton_->setEnabled(false);

    importButton_->setDefault(true);
    connect(buttons, &QDialogButtonBox::accepted, this, &ImportDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &ImportDialog::reject);
    column->addWidget(buttons);
    return column;
}

void ImportDialog::read()
{
    summary_->setText(tr("Working…"));
    reading_.request([this, file = file_, threshold = form_->threshold()] {
        return [this, drawing = std::make_shared<const Drawing>(readDrawing(file, threshold))] {
            drawing_ = drawing;
            parts_->list(drawing);
            rearrange();
        };
    });
}

void ImportDialog::rearrange()
{
    if (!drawing_)
        return;
    summary_->setText(tr("Working…"));
    arranging_.request(
        [this, drawing = drawing_, chosen = parts_->choice(), options = form_->options()] {
            const auto made
                = std::make_shared<const WallArrangement>(arrange(*drawing, chosen, options));
            return [this, made] { display(made, {}); };
        });
}

void ImportDialog::display(std::shared_ptr<const WallArrangement> arrangement,
                           const QString& problem)
{
    arrangement_ = std::move(arrangement);
    summary_->setText(arrangement_ ? summaryOf(*arrangement_) : problem);
    importButton_->setEnabled(arrangement_ && arrangement_->freeShare > 0);
    QStringList notes = arrangement_ ? notesOn(*arrangement_, form_->options(), document_.setUp())
                                     : QStringList();
    if (drawing_) {
        preview_->display(drawing_, parts_->choice(), arrangement_);
        if (drawing_->parts.size() > 1)
            notes << tr("Click a shape in the preview to take it or leave it out.");
        for (const std::string& sentence : drawing_->skipped)
            notes << QString::fromStdString(sentence);
    }
    notes_->setPlainText(notes.join('\n'));
    if (std::exchange(isAccepting_, false) && isVisible())
        accept();
}

void ImportDialog::accept()
{
    finishTyping();
    isAccepting_ = reading_.isBusy() || arranging_.isBusy();
    if (isAccepting_ || !importButton_->isEnabled())
        return;
    // The choices stay on the screen with the reason for a refusal.
    const auto listening = connect(&document_, &Document::refused, summary_, &QLabel::setText);
    const bool isMade = document_.edit(edits(), tr("Import Walls"));
    disconnect(listening);
    if (isMade)
        QDialog::accept();
}

void ImportDialog::useAsBackground()
{
    checkingBackground_.request([this, file = absolute(file_).string()] {
        loadPicture(file); // A damaged one is refused here, and not once it is in the scenario.
        return [this, file] {
            if (isVisible() && setBackground(document_, file))
                QDialog::accept();
        };
    });
}

Edits ImportDialog::edits()
{
    const Scenario& present = document_.setUpHere();
    Edits edits;
    if (form_->replacesWalls() && !present.walls.empty()) {
        RemoveItems removal;
        for (const Wall& wall : present.walls)
            removal.items.push_back({ItemKind::Wall, wall.id});
        edits.emplace_back(std::move(removal));
    }

    SetValues settings;
    if (const Vec2& size = arrangement_->worldSize; size != flat(present.world.size)) {
        Value::List sides{{size.x()}, {size.y()}};
        if (present.world.dimensions() == 3)
            sides.push_back({present.world.size.z()});
        settings.assignments.push_back({"world.size", {sides}});
    }
    if (form_->closesEdges() && present.world.edges != Edges::Reflect)
        settings.assignments.push_back({"world.edges", {std::string("reflect")}});
    if (!present.wallSettings.enabled)
        settings.assignments.push_back({"walls.enabled", {true}});
    if (!settings.assignments.empty())
        edits.emplace_back(std::move(settings));

    std::vector<Wall> walls = arrangement_->walls;
    if (!form_->replacesWalls())
        makeNamesUnique(walls, present.walls);
    InsertItems insertion;
    for (Wall& wall : walls) {
        wall.id = document_.newId(ItemKind::Wall);
        insertion.items.emplace_back(std::move(wall));
    }
    if (!insertion.items.empty())
        edits.emplace_back(std::move(insertion));
    return edits;
}

} // namespace volery
