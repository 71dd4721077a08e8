// Things to try. The sentences are in the public domain.

import { button, byId } from './dom.js';
import { neverKeep, replacing } from './replaced.js';

/**
 * @typedef {object} Example
 * @property {string} name
 * @property {string} text
 * @property {string} [lang]
 * @property {string} [board] The one to solve it on by hand, unless that is the letters.
 * @property {string} [problem]
 * @property {import('./types.js').Step[]} [steps]
 * @property {boolean} [isEnciphered]
 */

/** Each has a board. @type {Example[]} */
export const CRYPTOGRAMS = [
  {
    name: 'Newspaper',
    text: 'JG JE N GTBGS BOJFCTENRRX NPQOKYRCZDCZ, GSNG N EJODRC INO JO UKEECEEJKO KA N DKKZ AKTGBOC IBEG LC JO YNOG KA N YJAC. - HNOC NBEGCO',
  },
  { name: 'Short and doubtful', text: 'Xigv tf lxv lxtyz ptlx qvnlxvcf.' },
  {
    name: 'Groups of five',
    text: 'EHPMN LHMBX GINBQ BGVBX MNXRH HPMEX OTBMN ZMHPR TOEHM OTHGO TYNLH GOYGB GOXGB SGXOY HGLHG LBYQB IYGDY ZBMOV XGIIB IYLXO BIOHO TBJMH JHNYO YHGOT XOXDD FBGXM BLMBX OBIBK PXD',
  },
  {
    name: 'Capture the flag',
    text: 'Xn fpd rzbb qz jwcqnzj ruznuzs ucfpm xmazmcxnd ipm iwmvnscin pm zmxafp ruxiu ucfpm xmazmcxnd fpd mwn szvwbyz. Nuz gbpa xv awbj{7U3_A0BJ_QCA_1843}',
  },
  {
    name: 'Numbers',
    text: '12 8 1 19 / 3 11 10 / 8 4 6 1 / 1 23 15 13 15 19 4 9 1 16 / 9 8 1 / 15 13 14 11 7 7 15 21 23 1 / 12 8 4 9 1 6 1 26 / 26 1 13 4 15 19 7 / 8 11 12 1 6 1 26 / 15 13 14 26 11 21 4 21 23 1 / 13 10 7 9 / 21 1 / 9 8 1 / 9 26 10 9 8',
  },
  {
    name: 'Spanish',
    lang: 'es',
    text: 'Hy qy aqnpl uh ap Spygkp, uh gqit ytsxlh yt jqñhlt pgtluplsh, yt kp sqgkt wñhset jqh bñbñp qy kñupant uh atz uh apyfp hy pzwñaahlt.',
  },
  {
    name: 'Vigenère',
    board: 'periodic',
    text: 'XT NIK IHV JWHT FN LXMVA, AI WRA LWE NWJHT FN LXMVA, AI WRA LWE ROW DF NQKSOD, QL LAJ BZT AXM GU FFWDXSYVWHS.',
  },
  {
    name: 'Columnar',
    board: 'columns',
    text: 'ORERD UVMTP IOFSW AVADB AOSEM TEIPH DLYAE IPSKN EOREE SODNP HREED SBEET OELKE TEIOA LGOL',
  },
];

/** @type {Example[]} */
export const CIPHERTEXTS = [
  ...CRYPTOGRAMS,
  { name: 'Playfair', text: 'CLUSCEROOTOPMRIRCADKPTQRBIATAUEHPHRPUAIRCAXGGIDKCPORCQERIREATR' },
  { name: 'Layers', text: 'VWhwYSBzcyBaaWVzd2RwLiBUcWtkIGNoZWZwIGFmcSwgamRmaG4ga3puaSB4aWwgcHhycSBzamhjb3B3YWcu' },
];

/** @type {Example[]} */
export const MESSAGES = [
  { name: 'A square', text: 'Hide the gold in the tree stump', steps: [{ name: 'playfair', key: 'MONARCHY' }] },
  {
    name: 'Two steps',
    text: 'We are discovered. Flee at once!',
    steps: [{ name: 'vigenere', key: 'LEMON' }, { name: 'columnar', key: 'ZEBRAS' }],
  },
  { name: 'A message to read', text: 'Lxfopv ef rnhr', steps: [{ name: 'vigenere', key: 'LEMON' }], isEnciphered: true },
];

/** @type {Example[]} */
export const QUOTATIONS = [
  {
    name: 'Three quotations',
    text: [
      'Hope is the thing with feathers that perches in the soul, and sings the tune without the words.',
      'I am not afraid of storms, for I am learning how to sail my ship.',
      'Lost time is never found again.',
    ].join('\n'),
  },
];

/** @type {Example[]} */
export const CONTEST_INPUTS = [
  { name: 'Crypt Kicker', problem: 'exact', text: '5\nthe\nferry\nleaves\nat\nsix\ngtp epffl qphnpu hg uaz\ngtp xxxx\n' },
  {
    name: 'Crypt Kicker II',
    problem: 'pangram',
    text: '1\n\ngtp epffl qphnpu hg uaz\ngtp kbady jfxsr exz wboiu xnpf gtp qhvl mxc\njfarc gtp jqbp qhrgpfr\n',
  },
  { name: 'Jolly Jumpers', problem: 'jolly', text: '4 1 4 2 3\n5 1 4 2 -1 6\n' },
];

/**
 * @param {string} id `NAME-examples`, in the view NAME.
 * @param {Example[]} examples
 * @param {(example: Example) => void} take Puts the example in the form before it returns.
 */
export function offerExamples(id, examples, take) {
  const view = id.replace(/-examples$/, '');
  for (const { text } of examples) neverKeep(text);
  byId(id).append('Try:', ...examples.map((example) => button(example.name, () => replacing(view, () => take(example)))));
}
