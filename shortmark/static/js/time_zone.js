// A new course starts in the browser's own time zone, where the list has it.

const select = document.querySelector("[name=time_zone]");
const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
if ([...select.options].some(({ value }) => value === timeZone)) select.value = timeZone;
