#include "widgets/film/caption_band.h"

#include "volery/engine/state.h"
#include "volery/run/provenance.h"
#include "volery/scenario/dry_run.h"
#include "widgets/controls/theme.h"

#include <QPainter>
#include <QTextLayout>

#include <list>

namespace volery {

namespace {

constexpr double sideMargin = 14;
constexpr int smallestSize = 6;

struct Paragraph {
    QString text;
    std::vector<int> digits; ///< Where those of the placeholders' numbers are.
};

std::vector<Paragraph> paragraphsOf(const std::vector<Caption::Piece>& pieces)
{
    std::vector<Paragraph> paragraphs(1);
    for (const Caption::Piece& piece : pieces) {
        const QString text = QString::fromStdString(piece.text).remove('\r');
        for (const QChar letter : text) {
            if (letter == '\n') {
                paragraphs.emplace_back();
                continue;
            }
            if (piece.isNumber && letter.isDigit())
                paragraphs.back().digits.push_back(int(paragraphs.back().text.size()));
            paragraphs.back().text += letter;
        }
    }
    while (!paragraphs.empty() && paragraphs.back().text.isEmpty())
        paragraphs.pop_back();
    return paragraphs;
}

/// Centres each digit in the width of a zero, so that a number and the words after it keep still as
/// it counts. Qt 6.4 cannot ask a font for its own tabular figures.
QList<QTextLayout::FormatRange> evenDigits(const Paragraph& paragraph, const QFont& font)
{
    const QFontMetricsF metrics(font);
    std::map<int, double> roomAfter;
    for (const int at : paragraph.digits) {
        const double slack
            = metrics.horizontalAdvance('0') - metrics.horizontalAdvance(paragraph.text[at]);
        roomAfter[std::max(at - 1, 0)] += slack / 2;
        roomAfter[at] += slack / 2;
    }
    QList<QTextLayout::FormatRange> ranges;
    for (const auto& [at, room] : roomAfter) {
        QTextCharFormat format;
        format.setFontKerning(false);
        format.setFontLetterSpacingType(QFont::AbsoluteSpacing);
        format.setFontLetterSpacing(room);
        ranges.push_back({at, 1, format});
    }
    return ranges;
}

} // namespace

/// Paragraphs, broken into lines.
class CaptionBand::Lettering {
public:
    Lettering(const std::vector<Paragraph>& paragraphs, QFont font, double size, double width)
    {
        for (const Paragraph& paragraph : paragraphs) {
            const bool isHeading = layouts_.empty();
            font.setPixelSize(qRound(isHeading ? size : size * 0.78));
            font.setWeight(isHeading ? QFont::Medium : QFont::Normal);
            QTextLayout& layout = layouts_.emplace_back(paragraph.text, font);
            QTextOption option(Qt::AlignLeft);
            option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
            layout.setTextOption(option);
            layout.setFormats(evenDigits(paragraph, font));
            layout.beginLayout();
            for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
                line.setLineWidth(width);
                line.setPosition({0, height_});
                height_ += line.height();
            }
            layout.endLayout();
            height_ += isHeading && paragraphs.size() > 1 ? size * 0.1 : 0;
        }
    }

    double height() const { return height_; }

    void paint(QPainter& painter, const QPointF& corner, const Theme& theme) const
    {
        painter.setPen(theme.text);
        for (const QTextLayout& layout : layouts_) {
            layout.draw(&painter, corner);
            painter.setPen(theme.quietText);
        }
    }

private:
    std::list<QTextLayout> layouts_;
    double height_ = 0;
};

CaptionBand::CaptionBand(const Scenario& run, const Schemas& schemas, const QFont& font,
                         const QSizeF& frame, std::optional<std::int64_t> resumedAt)
    : first_(run.video.caption)
    , resumedAt_(resumedAt)
    , font_(font)
    , width_(frame.width())
    , headingSize_(std::clamp(int(frame.width() / 48), 14, 20))
{
    const auto makeRoomFor = [&](const Scenario& stage) {
        const std::string& text = stage.video.caption;
        if (captions_.contains(text))
            return;
        const Caption& caption = captions_.try_emplace(text, text, run, schemas).first->second;
        const State example{.step = stage.steps,
                            .time = double(stage.steps) * stage.dt,
                            .scenario = std::make_shared<const Scenario>(stage)};
        const Lettering lettering(paragraphsOf(caption.at(example)), font_, headingSize_,
                                  width_ - 2 * sideMargin);
        if (lettering.height() > 0)
            height_ = std::max(height_, lettering.height() + headingSize_);
    };
    forEachStage(run, schemas, makeRoomFor);
    height_ = std::min(height_, frame.height() / 3);
}

void CaptionBand::paint(QPainter& painter, const State& state, const Theme& theme) const
{
    const Value* due = state.step == resumedAt_ ? dueValue(state, "video.caption") : nullptr;
    const auto* dueText = due ? std::get_if<std::string>(&due->data) : nullptr;
    // Unless events set it, the caption is the film's own, whatever the running scenario has.
    auto caption = captions_.find(dueText ? *dueText : state.scenario->video.caption);
    if (caption == captions_.end())
        caption = captions_.find(first_);
    const std::vector<Paragraph> paragraphs = paragraphsOf(caption->second.at(state));

    // What has outgrown the band gets smaller, so that no word is lost.
    for (int size = headingSize_;; --size) {
        const Lettering lettering(paragraphs, font_, size, width_ - 2 * sideMargin);
        const double spare = height_ - lettering.height();
        if (spare >= size * 0.5 || size <= smallestSize) {
            lettering.paint(painter, {sideMargin, std::max(spare / 2, 0.0)}, theme);
            return;
        }
    }
}

} // namespace volery
