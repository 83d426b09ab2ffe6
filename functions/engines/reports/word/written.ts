import { FileChild, type IContext, type IXmlableObject } from 'docx';
import xml from 'xml';

/**
 * Paragraphs and tables that are built and turned into text only when their turn comes. The library otherwise holds
 * the whole document as three trees at once, which takes 600 KB for each finding.
 */
export class WrittenInTurn extends FileChild {
  constructor(private readonly build: () => FileChild[]) {
    super('');
    // A trial run, since the document must know the styles of its lists before anything is written.
    build();
  }

  override prepForXml(context: IContext): IXmlableObject {
    const trees = this.build().flatMap((child) => child.prepForXml(context) ?? []);
    const text = xml(trees);
    // `xml` holds on to its input until the next tick, and there is none before the document is done.
    trees.length = 0;
    // The library takes no ready-made XML, but writes an empty element as "<", its name and "/>". So the text goes
    // in as a name, which ends in a mark that Word passes over.
    return { [`${text.slice(1)}<w:proofErr w:type="gramEnd"`]: {} };
  }
}
