#include "widgets/manual/page_view.h"

#include "widgets/controls/theme.h"

#include <QImageReader>
#include <QRegularExpression>
#include <QTextBlock>
#include <QTextTable>

namespace volery {
namespace {

constexpr int margin = 24;

/// What a link writes after its "#" to reach this heading.
QString anchorOf(const QString& heading)
{
    return heading.toLower().remove(QRegularExpression("[^\\w -]")).replace(' ', '-');
}

void restyle(QTextDocument& page, const std::function<void(QTextCharFormat&)>& change)
{
    std::vector<std::pair<QTextCursor, QTextCharFormat>> changed;
    for (QTextBlock block = page.begin(); block.isValid(); block = block.next()) {
        for (auto part = block.begin(); !part.atEnd(); ++part) {
            QTextCharFormat format = part.fragment().charFormat();
            change(format);
            if (format == part.fragment().charFormat())
                continue;
            QTextCursor cursor(&page);
            cursor.setPosition(part.fragment().position());
            cursor.setPosition(cursor.position() + part.fragment().length(),
                               QTextCursor::KeepAnchor);
            changed.emplace_back(cursor, format);
        }
    }
    QTextCursor whole(&page);
    whole.beginEditBlock();
    for (auto& [cursor, format] : changed)
        cursor.setCharFormat(format);
    whole.endEditBlock();
}

void typesetBlock(const QTextBlock& block, const Theme& theme)
{
    QTextCursor cursor(block);
    QTextBlockFormat format = block.blockFormat();
    if (format.headingLevel() > 0) {
        format.setTopMargin(block.previous().isValid() ? margin : 0);
        format.setBottomMargin(8);
        QTextCharFormat anchor;
        anchor.setAnchor(true);
        anchor.setAnchorNames({anchorOf(block.text())});
        cursor.movePosition(QTextCursor::NextCharacter, QTextCursor::KeepAnchor);
        cursor.mergeCharFormat(anchor);
        QTextCharFormat large; // Code in a heading has neither.
        large.setFontWeight(QFont::Bold);
        large.setProperty(QTextFormat::FontSizeAdjustment, 4 - format.headingLevel());
        cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
        cursor.mergeCharFormat(large);
    } else if (format.hasProperty(QTextFormat::BlockCodeLanguage)) {
        format.setBackground(theme.window);
        format.setNonBreakableLines(false);
    } else if (!cursor.currentTable()) {
        format.setLineHeight(3, QTextBlockFormat::LineDistanceHeight);
    }
    cursor.setBlockFormat(format);
}

void typesetTable(QTextTable& table, const Theme& theme)
{
    QTextTableFormat format = table.format();
    format.setBorderCollapse(true);
    format.setBorder(1);
    format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
    format.setBorderBrush(theme.line);
    format.setCellPadding(5);
    format.setCellSpacing(0);
    format.setTopMargin(6);
    format.setBottomMargin(6);
    table.setFormat(format);

    // After a block of code, Qt starts the table with an empty line, which takes the bold.
    QTextCursor corner = table.cellAt(0, 0).firstCursorPosition();
    if (corner.block().text().isEmpty() && corner != table.cellAt(0, 0).lastCursorPosition()) {
        corner.deleteChar();
        corner.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
        QTextCharFormat bold;
        bold.setFontWeight(QFont::Bold);
        corner.mergeCharFormat(bold);
    }
}

} // namespace

PageView::PageView()
{
    setAccessibleName(tr("Page"));
    setFrameShape(NoFrame);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn); // Or fitting a picture could toggle it.
    connect(this, &QTextBrowser::sourceChanged, this, [this](const QUrl& name) {
        page_ = name;
        typeset();
    });
}

bool PageView::findNext(const QString& text)
{
    if (find(text))
        return true;
    const QTextCursor first = document()->find(text);
    if (!first.isNull())
        setTextCursor(first);
    return !first.isNull();
}

/// Left to itself, Qt guesses each page's encoding. What is not Markdown is shown as it is.
QVariant PageView::loadResource(int type, const QUrl& name)
{
    QVariant resource = QTextBrowser::loadResource(type, name);
    if (type == QTextDocument::ImageResource)
        return resource;
    document()->setLayoutEnabled(false); // Until it is typeset, or each cell would lay all out.
    const QString text = QString::fromUtf8(resource.toByteArray());
    return name.path().endsWith(".md") ? text : QString("```\n%1\n```").arg(text);
}

void PageView::doSetSource(const QUrl& name, QTextDocument::ResourceType /*type*/)
{
    QTextBrowser::doSetSource(page_.resolved(name), QTextDocument::MarkdownResource);
    if (name.hasFragment()) // Headings have no anchors until they are typeset.
        scrollToAnchor(name.fragment());
}

void PageView::changeEvent(QEvent* event)
{
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        typeset();
}

void PageView::resizeEvent(QResizeEvent* event)
{
    QTextBrowser::resizeEvent(event);
    fitPictures();
}

void PageView::typeset()
{
    const Theme& theme = themeInForce();
    QTextDocument& page = *document();
    QTextCursor whole(&page);
    whole.beginEditBlock();
    page.setDocumentMargin(margin);
    for (QTextBlock block = page.begin(); block.isValid(); block = block.next())
        typesetBlock(block, theme);
    for (QTextFrame* frame : page.rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame))
            typesetTable(*table, theme);
    }
    restyle(page, [&](QTextCharFormat& format) {
        if (!format.anchorHref().isEmpty())
            format.setForeground(theme.accent);
    });
    fitPictures();
    whole.endEditBlock();
    page.setLayoutEnabled(true);
}

/// Qt would neither shrink them to fit, nor shrink them smoothly.
void PageView::fitPictures()
{
    const int room = std::max(viewport()->width() - 2 * margin, 1);
    restyle(*document(), [&](QTextCharFormat& format) {
        if (!format.isImageFormat())
            return;
        const QTextImageFormat picture = format.toImageFormat();
        QImageReader reader(page_.resolved(picture.name()).toLocalFile());
        const int width = std::min(reader.size().width(), room);
        if (width <= 0 || width == picture.width())
            return;
        const int pixels = qRound(width * devicePixelRatioF());
        document()->addResource(QTextDocument::ImageResource,
                                document()->baseUrl().resolved(picture.name()),
                                reader.read().scaledToWidth(pixels, Qt::SmoothTransformation));
        format.setProperty(QTextFormat::ImageWidth, static_cast<double>(width));
    });
}

} // namespace volery
