#include "widgets/experiment/variable_row.h"

#include "volery/scenario/refusal.h"
#include "widgets/controls/dialog_parts.h"
#include "widgets/controls/list_parts.h"
#include "widgets/controls/scrolling.h"
#include "widgets/controls/text.h"
#include "widgets/experiment/typed_values.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

namespace volery {

namespace {

QComboBox* listCalled(const QString& name, const QString& tip)
{
    auto* list = new WheelIgnoring<QComboBox>;
    list->setAccessibleName(name);
    list->setToolTip(plainTip(tip));
    list->setMaxVisibleItems(24);
    return list;
}

void write(QLineEdit& field, const QString& text)
{
    field.setText(text);
    field.setCursorPosition(0);
}

} // namespace

VariableRow::VariableRow(const std::vector<VariableChoice>& choices)
    : choices_(choices)
    , variable_(listCalled(
          tr("Variable"),
          tr("Choose a value of the scenario, or type any path, such as wall.door.width")))
    , kind_(listCalled(tr("Kind of values"), tr("How its values are given")))
    , from_(formField(tr("From"), tr("The first value")))
    , to_(formField(tr("To"), tr("The last value")))
    , count_(formField(tr("Count"), tr("How many values, with both ends")))
    , span_(sideBySide({from_, plainLabel(tr("to"), "quiet"), to_, plainLabel(tr("in"), "quiet"),
                        count_, plainLabel(tr("values"), "quiet")}))
    , values_(formField(tr("Values"),
                        tr("Numbers, words or [x, y] pairs, with commas between them"),
                        tr("1, 2, 5")))
    , formula_(formField(tr("Formula"),
                         tr("Worked out from the variables whose paths start with let., as in 1 + "
                            "width for let.width"),
                         tr("1 + width")))
    , inStep_(tickBox(tr("In step with the one above"),
                      tr("The two advance together, instead of in every combination")))
    , remove_(listButton("close", tr("Remove"), tr("Do not vary this")))
{
    setProperty("role", "card");
    variable_->setEditable(true);
    variable_->setInsertPolicy(QComboBox::NoInsert);
    variable_->setCompleter(nullptr); // It would make a caption of the start of a path.
    variable_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    kind_->addItems({tr("Range"), tr("Log range"), tr("List"), tr("Formula")});

    auto* top = new QHBoxLayout;
    top->addWidget(variable_, 1);
    top->addWidget(kind_);
    top->addWidget(remove_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(7, 7, 7, 7);
    column->addLayout(top);
    for (QWidget* part : std::initializer_list<QWidget*>{span_, values_, formula_, inStep_})
        column->addWidget(part);
    relist();
    arrange();

    connect(variable_, &QComboBox::currentIndexChanged, this, [this](int index) {
        if (index >= 0)
            setLevels(choices_[index].levels);
        emit changed();
    });
    connect(variable_->lineEdit(), &QLineEdit::textEdited, this, &VariableRow::changed);
    connect(kind_, &QComboBox::activated, this, [this] {
        arrange();
        emit changed();
    });
    for (const QLineEdit* field : {from_, to_, count_, values_, formula_})
        connect(field, &QLineEdit::textEdited, this, &VariableRow::changed);
    connect(inStep_, &QCheckBox::clicked, this, &VariableRow::changed);
    connect(remove_, &QToolButton::clicked, this, &VariableRow::removalWanted);
}

void VariableRow::display(const Variable& variable, bool isInStep)
{
    setPath(variable.path);
    setLevels(variable.levels);
    inStep_->setChecked(isInStep);
}

void VariableRow::display(const Derivation& derivation)
{
    setPath(derivation.path);
    write(*formula_, QString::fromStdString(derivation.formula));
    setKind(Kind::Formula);
}

void VariableRow::relist()
{
    const std::string chosen = path();
    const QSignalBlocker quiet(variable_);
    variable_->clear();
    for (const VariableChoice& choice : choices_) {
        const QString path = QString::fromStdString(choice.path);
        const bool isTaken = variable_->findText(choice.caption) >= 0;
        variable_->addItem(isTaken ? path : choice.caption, path);
    }
    setPath(chosen);
}

void VariableRow::setFirst(bool isFirst)
{
    isFirst_ = isFirst;
    arrange();
}

std::string VariableRow::path() const
{
    const QString typed = variable_->currentText().trimmed();
    const int index = variable_->findText(typed, Qt::MatchFixedString);
    return (index < 0 ? typed : variable_->itemData(index).toString()).toStdString();
}

QList<QWidget*> VariableRow::fields() const
{
    return {variable_, kind_, from_, to_, count_, values_, formula_, inStep_, remove_};
}

void VariableRow::addTo(Sweep& sweep) const
{
    if (path().empty())
        throw InputError(tr("Choose what to vary, or remove the empty variable.").toStdString());
    if (kind() == Kind::Formula) {
        sweep.derived.push_back({path(), formula_->text().toStdString()});
        return;
    }
    if (sweep.axes.empty() || !inStep_->isChecked())
        sweep.axes.emplace_back();
    sweep.axes.back().push_back({path(), within(path(), [&] { return levels(); })});
}

VariableRow::Kind VariableRow::kind() const
{
    return Kind(kind_->currentIndex());
}

void VariableRow::setKind(Kind kind)
{
    kind_->setCurrentIndex(int(kind));
    arrange();
}

void VariableRow::setPath(const std::string& path)
{
    const QSignalBlocker quiet(variable_);
    const int index = variable_->findData(QString::fromStdString(path));
    variable_->setCurrentIndex(index);
    write(*variable_->lineEdit(),
          index < 0 ? QString::fromStdString(path) : variable_->itemText(index));
}

void VariableRow::setLevels(const Levels& levels)
{
    const auto* span = std::get_if<Span>(&levels.values);
    if (!span) {
        write(*values_, listText(std::get<Value::List>(levels.values)));
        setKind(Kind::List);
        return;
    }
    write(*from_, listText({{span->from}}));
    write(*to_, listText({{span->to}}));
    write(*count_, QString::number(span->count));
    setKind(span->scale == Span::Scale::Linear ? Kind::Even : Kind::Logarithmic);
}

/// It uses the reader of sweep files, so that the form and a file refuse the same values.
Levels VariableRow::levels() const
{
    if (kind() == Kind::List)
        return {listIn(*values_)};
    return readLevels(
        writeLevels({Span{numberIn(*from_), numberIn(*to_), wholeNumberIn(*count_, 1).value_or(0),
                          kind() == Kind::Even ? Span::Scale::Linear : Span::Scale::Logarithmic}}));
}

void VariableRow::arrange()
{
    span_->setVisible(kind() == Kind::Even || kind() == Kind::Logarithmic);
    values_->setVisible(kind() == Kind::List);
    formula_->setVisible(kind() == Kind::Formula);
    inStep_->setVisible(!isFirst_ && kind() != Kind::Formula);
}

} // namespace volery
