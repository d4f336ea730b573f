// A new course starts in the browser's own time zone, unless a list of zones lacks it.

const field = document.querySelector("[name=time_zone]");
const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
if (!field.options || [...field.options].some(({ value }) => value === timeZone)) field.value = timeZone;
