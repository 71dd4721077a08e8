// Things to try on each board. The sentences are in the public domain.

import { CRYPTOGRAMS } from '../examples.js';

/** @type {(import('../examples.js').Example & {board?: string})[]} */
export const EXAMPLES = [
  ...CRYPTOGRAMS,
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
