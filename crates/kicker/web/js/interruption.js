// A failure that the page itself may mend, such as a download that was cut.

export class Interruption extends Error {
  /**
   * @param {string} message
   * @param {Promise<unknown>} over Settles when it is worth trying again.
   */
  constructor(message, over) {
    super(message);
    this.over = over;
  }
}
