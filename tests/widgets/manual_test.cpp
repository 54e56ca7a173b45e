#include "volery/base/installation.h"
#include "window_test.h"

#include <QAction>
#include <QDialog>
#include <QDirIterator>
#include <QListWidget>
#include <QTest>
#include <QTextBlock>
#include <QTextBrowser>

namespace volery {
namespace {

using testing::HasSubstr;

class ManualTest : public WindowTest {
protected:
    void SetUp() override
    {
        WindowTest::SetUp();
        open("");
        press(Qt::Key_F1);
        manual = window->findChild<QDialog*>("manual");
        ASSERT_TRUE(manual && eventually([&] { return manual->isActiveWindow(); }));
    }

    QTextBrowser& page() const { return *manual->findChild<QTextBrowser*>(); }
    QListWidget& contents() const { return *manual->findChild<QListWidget*>(); }

    void choose(const QString& title) const
    {
        const QRect place = contents().visualItemRect(contents().findItems(title, {}).at(0));
        QTest::mouseClick(contents().viewport(), Qt::LeftButton, {}, place.center());
    }

    std::vector<QTextCharFormat> formats() const
    {
        std::vector<QTextCharFormat> all;
        for (QTextBlock block = page().document()->begin(); block.isValid(); block = block.next()) {
            for (const QTextLayout::FormatRange& range : block.textFormats())
                all.push_back(range.format);
        }
        return all;
    }

    QDialog* manual = nullptr;
};

TEST_F(ManualTest, OpensPagesFromItsListAndGoesBack)
{
    choose("Recording");
    EXPECT_EQ(page().document()->begin().text(), "Recording");
    page().setSource(QUrl("outputs.md#extended-xyz"));
    EXPECT_EQ(contents().currentItem()->text(), "Output files");
    EXPECT_EQ(page().cursorForPosition({30, 8}).block().text().toStdString(), "Extended XYZ");
    EXPECT_THAT(page().toPlainText().toStdString(), HasSubstr("sha256 = \"…\""));

    QTest::keyClick(manual->windowHandle(), Qt::Key_Left, Qt::AltModifier);
    EXPECT_TRUE(eventually([&] { return page().source().fileName() == "recording.md"; }));
    EXPECT_EQ(contents().currentItem()->text(), "Recording");
    action("Manual").trigger();
    EXPECT_EQ(window->findChildren<QDialog*>("manual").size(), 1);
}

TEST_F(ManualTest, FindsAWordRoundAndRoundOrSaysThatThereIsNone)
{
    choose("Ramps");
    EXPECT_TRUE(page().hasFocus());
    const auto find = [&](const QString& word) {
        QTest::keyClick(manual->windowHandle(), Qt::Key_F, Qt::ControlModifier);
        QTest::keyClicks(manual->focusWidget(), word);
        QTest::keyClick(manual->focusWidget(), Qt::Key_Return);
        return page().textCursor().position();
    };
    const int first = find("RAMP");
    EXPECT_EQ(page().textCursor().selectedText(), "Ramp");
    for (auto left = page().toPlainText().count("ramp", Qt::CaseInsensitive); left > 1; --left)
        EXPECT_GT(find("ramp"), first);
    EXPECT_EQ(find("ramp"), first);
    EXPECT_EQ(textIn(*manual).find("Not found"), std::string::npos);
    find("zebra");
    EXPECT_THAT(textIn(*manual), HasSubstr("Not found"));
}

TEST_F(ManualTest, EveryPageCanBeReachedAndEveryLinkAndPictureIsThere)
{
    QList<QUrl> links{page().source()};
    QSet<QString> pages;
    for (qsizetype next = 0; next < links.size(); ++next) {
        const QUrl link = links[next];
        SCOPED_TRACE(link.toString().toStdString());
        ASSERT_TRUE(QFile::exists(link.toLocalFile()));
        page().setSource(link);
        pages << link.toLocalFile();
        bool hasAnchor = !link.hasFragment();
        for (const QTextCharFormat& format : formats()) {
            hasAnchor = hasAnchor || format.anchorNames().contains(link.fragment());
            if (const QUrl target = link.resolved(format.anchorHref());
                !format.anchorHref().isEmpty() && !links.contains(target))
                links << target;
            if (format.isImageFormat()) {
                EXPECT_GT(format.toImageFormat().width(), 100);
                EXPECT_LT(format.toImageFormat().width(), page().viewport()->width());
            }
        }
        EXPECT_TRUE(hasAnchor);
    }
    const QString docs = QString::fromStdString(installationFolder() / "share/doc/volery/docs");
    int files = 0;
    for (QDirIterator file(docs, {"*.md"}, QDir::Files, QDirIterator::Subdirectories);
         file.hasNext(); ++files)
        EXPECT_TRUE(pages.contains(file.next())) << file.filePath().toStdString();
    EXPECT_GT(files, 20);
}

} // namespace
} // namespace volery
