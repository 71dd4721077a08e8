// Reads a text file as people save it.

const LARGEST = 1_000_000;

/** @param {Uint8Array} bytes */
function decode(bytes) {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder('utf-16le').decode(bytes);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder('utf-16be').decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder('windows-1252').decode(bytes);
  }
}

/** @param {File} file */
export async function readText(file) {
  if (file.size > LARGEST) throw new Error(`The file ${file.name} is over 1 MB. Give it to kicker on the command line.`);
  const text = decode(new Uint8Array(await file.arrayBuffer()));
  if (text.includes('\0')) throw new Error(`The file ${file.name} is not text. Save it as plain text in UTF-8.`);
  return text;
}

/** @param {(file: File) => void} take */
export function chooseFile(take) {
  const picker = document.createElement('input');
  picker.type = 'file';
  picker.addEventListener('change', () => picker.files?.[0] && take(picker.files[0]));
  picker.click();
}

/** @param {(file: File) => void} take */
export function onFileDropped(take) {
  addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    document.body.classList.add('dropping');
  });
  addEventListener('dragleave', () => document.body.classList.remove('dropping'));
  addEventListener('drop', (event) => {
    document.body.classList.remove('dropping');
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    take(file);
  });
}
